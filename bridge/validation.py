"""Validation whose failures read as plain sentences."""

from typing import Any

from pydantic import BaseModel, ValidationError

from layoutsmith.core.errors import Refusal


def validate[Model: BaseModel](model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        code = "too_large" if first["type"] in ("too_long", "string_too_long") else "bad_request"
        raise Refusal(code, f"{_where(data, first['loc'])}: {first['msg'].removeprefix('Value error, ')}.") from error


def _where(data: Any, path: tuple[int | str, ...]) -> str:
    """The path to a bad value, starting from the nearest layer so that a designer can find it."""
    layer, steps = "", list[str]()
    for step in path:
        if isinstance(data, dict) and isinstance(data.get("id"), str) and "name" in data:
            layer, steps = f"Layer “{str(data['name'])[:80]}” ({data['id'][:80]}), ", []
        steps.append(str(step)[:80])
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
    return layer + (".".join(steps) or "The request")
