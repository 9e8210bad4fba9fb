"""The paper's route to prompts (section 10): a language model summarises each screen from simplified HTML."""

import json
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Kind
from layoutsmith.training.screens.collection import Screen

FORMAT_VERSION = 1
TAGS = {Kind.TEXT: "p", Kind.BUTTON: "button", Kind.INPUT: "input", Kind.IMAGE: "img", Kind.ICON: "img"}
TAGS |= dict.fromkeys([Kind.CHECKBOX, Kind.RADIO, Kind.SWITCH, Kind.SLIDER], "input")
QUESTIONS = {
    "layout": "Briefly describe the layout of the {} in a few sentences.",
    "functionality": "Describe the functionality of the {}.",
    "usability": "What can a user do with the {}?",
    "overview": "Summarize the UI of the {}.",
}


def simplified_html(screen: Screen) -> str:
    lines = []
    for element in screen.elements:
        if tag := TAGS.get(element.kind):
            words = element.text or (element.use if element.use else element.kind).name.lower().replace("_", " ")
            lines.append(f"<{tag}>{escape(words[:60], quote=False)}</{tag}>")
    return "\n".join(["<screen>", *lines, "</screen>"])


def questions(screen: Screen) -> dict[str, str]:
    subject = "website" if screen.styled else "mobile app"
    opening = f"Below is a simplified HTML code of a {subject}:\n\n{simplified_html(screen)}\n\n"
    return {name: opening + question.format(subject) for name, question in QUESTIONS.items()}


def language_model(name: str, tokens: int) -> Callable[[str], str]:
    """Any transformers model that writes text: causal, with or without a chat template, or encoder-decoder."""
    from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

    try:
        two_part = AutoConfig.from_pretrained(name).is_encoder_decoder
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = (AutoModelForSeq2SeqLM if two_part else AutoModelForCausalLM).from_pretrained(name, dtype="float32")
    except (OSError, ValueError) as error:
        raise Refusal("no_text_model", f"The language model {name} could not be loaded: {error}") from error

    def answer(question: str) -> str:
        if tokenizer.chat_template:
            chat = [{"role": "user", "content": question}]
            question = str(tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True))
        tokenizer.truncation_side = "left"
        inputs = tokenizer(
            question, return_tensors="pt", truncation=True, max_length=min(tokenizer.model_max_length, 2048) - tokens
        )
        written = model.generate(**inputs, max_new_tokens=tokens, do_sample=False)[0]
        return str(
            tokenizer.decode(written[0 if two_part else inputs["input_ids"].shape[1] :], skip_special_tokens=True)
        ).strip()

    return answer


def caption(screens: Sequence[Screen], answer: Callable[[str], str], path: Path, most: int | None = None) -> int:
    """Add a line to `path` for each screen that has none yet, and return how many."""
    done = read_captions(path) if path.exists() else {}
    pending = [screen for screen in screens if screen.key not in done][:most]
    path.parent.mkdir(parents=True, exist_ok=True)
    for screen in pending:
        summaries = {name: answer(question) for name, question in questions(screen).items()}
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps({"version": FORMAT_VERSION, "key": screen.key, "summaries": summaries}), file=file)
    return len(pending)


def read_captions(path: Path) -> dict[str, list[str]]:
    try:
        lines = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
        if any(line["version"] != FORMAT_VERSION for line in lines):
            raise Refusal("bad_data", f"{path} has a newer captions format. Update Layoutsmith.")
        return {line["key"]: [text for text in line["summaries"].values() if text] for line in lines}
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal("bad_data", f"{path} is not a captions file ({error!r}).") from error
