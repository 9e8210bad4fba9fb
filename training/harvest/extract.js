// Runs in the page. Lists what is painted, in document order, each element with the index of its parent.
() => {
  const MOST = 4000;
  const elements = [];
  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map();
  const rgba = (colour) => {
    if (!known.has(colour)) {
      brush.clearRect(0, 0, 1, 1);
      brush.fillStyle = colour;
      brush.fillRect(0, 0, 1, 1);
      known.set(colour, [...brush.getImageData(0, 0, 1, 1).data]);
    }
    return known.get(colour);
  };
  const edges = (rect) => [rect.left, rect.top, rect.right, rect.bottom];
  const clipped = (box, clip) => box.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, clip[side]));
  const words = (text) => (text || "").replace(/\s+/g, " ").trim();
  const isIconFont = (style) => /icon|awesome|glyph|feather|nucleo|symbols|themify|^"?weui/i.test(style.fontFamily);
  const fillOf = (style) => {
    const stop = /gradient/.test(style.backgroundImage) && style.backgroundImage.match(/(rgba?|oklch)\([^)]*\)/);
    return rgba(stop ? stop[0] : style.backgroundColor);
  };
  const bordersOf = (style) =>
    ["Top", "Right", "Bottom", "Left"].filter(
      (side) => parseFloat(style[`border${side}Width`]) > 0 && rgba(style[`border${side}Color`])[3] > 10,
    );

  function kindOf(node, style, box) {
    const tag = node.localName;
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    if (["img", "svg", "canvas", "video", "iframe"].includes(tag)) {
      return Math.max(width, height) <= (tag === "img" ? 28 : 72) ? "icon" : "image";
    }
    if (["input", "select", "textarea"].includes(tag)) {
      return ["submit", "button", "reset"].includes(node.type) ? "button" : "input";
    }
    if (!node.children.length && Math.max(width, height) <= 120) {
      const before = getComputedStyle(node, "::before");
      const glyph = words(node.textContent) ? isIconFont(style) : before.content !== "none" && isIconFont(before);
      if (glyph) return "icon";
    }
    const painted = fillOf(style)[3] > 10 || bordersOf(style).length === 4;
    const pressable = tag === "button" || tag === "a" || node.role === "button";
    if (pressable && painted && height <= 80 && words(node.innerText).length <= 40) {
      return words(node.innerText) ? "button" : "icon";
    }
    if (/url\((?!"?data:image\/svg)/.test(style.backgroundImage) && height > 28) return "backdrop";
    return painted || style.boxShadow !== "none" ? "container" : null;
  }

  function add(kind, node, style, box, place, more = {}) {
    if (box[2] - box[0] < 1 || box[3] - box[1] < 1 || elements.length >= MOST) return place.parent;
    const radius = parseFloat(style.borderTopLeftRadius) || 0;
    const short = Math.min(box[2] - box[0], box[3] - box[1]);
    elements.push({
      c: kind,
      tag: node.localName,
      b: box.map(Math.round),
      parent: place.parent,
      fx: +place.fixed,
      fg: rgba(style.color),
      bg: kind === "text" ? [0, 0, 0, 0] : fillOf(style),
      fs: Math.round(parseFloat(style.fontSize)),
      fw: +style.fontWeight,
      al: style.textAlign,
      r: Math.round(style.borderTopLeftRadius.includes("%") ? (radius * short) / 100 : Math.min(radius, short / 2)),
      ...(bordersOf(style).length === 4 && { bd: rgba(style.borderTopColor) }),
      ...more,
    });
    return elements.length - 1;
  }

  // Links and emphasis inside a sentence are part of its text.
  const isInlineText = (node) =>
    node.nodeType === Node.TEXT_NODE ||
    (node.nodeType === Node.ELEMENT_NODE &&
      getComputedStyle(node).display === "inline" &&
      !kindOf(node, getComputedStyle(node), edges(node.getBoundingClientRect())) &&
      [...node.childNodes].every(isInlineText));

  function visitChildren(node, style, place) {
    let run = [];
    const flush = () => {
      if (run.some((part) => part.nodeType === Node.TEXT_NODE && words(part.data))) {
        const range = new Range();
        range.setStartBefore(run[0]);
        range.setEndAfter(run.at(-1));
        const box = clipped(edges(range.getBoundingClientRect()), place.clip);
        if (box[3] - box[1] > 5) add("text", node, style, box, place, { tx: words(range.toString()).slice(0, 200) });
      } else {
        for (const part of run) visit(part, place);
      }
      run = [];
    };
    for (const child of node.childNodes) {
      if (isInlineText(child)) run.push(child);
      else flush(), visit(child, place);
    }
    flush();
  }

  function visit(node, outer) {
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const style = getComputedStyle(node);
    if (style.display === "none" || style.visibility === "hidden" || +style.opacity < 0.1) return;
    const place = { ...outer, fixed: outer.fixed || style.position === "fixed" };
    const box = clipped(edges(node.getBoundingClientRect()), place.clip);
    const kind = kindOf(node, style, box);
    if (kind && kind !== "container" && kind !== "backdrop") {
      const label = node.placeholder || node.selectedOptions?.[0]?.text || node.innerText || node.value || node.alt;
      const hint = [node.type, node.name, node.getAttribute("class"), node.firstElementChild?.getAttribute("class")];
      add(kind, node, style, box, place, { tx: words(label).slice(0, 200), hint: words(hint.join(" ")).slice(0, 120) });
      return;
    }
    if (kind) place.parent = add(kind === "backdrop" ? "image" : kind, node, style, box, place);
    const [side, ...others] = bordersOf(style);
    if (!kind && others.length < 2 && (side === "Top" || side === "Bottom")) {
      const y = side === "Top" ? box[1] : box[3] - 1;
      add("container", node, style, [box[0], y, box[2], y + 1], place, { bg: rgba(style[`border${side}Color`]) });
    }
    if (style.overflow !== "visible" && node !== document.body) place.clip = box;
    visitChildren(node, style, place);
  }

  const height = Math.min(document.documentElement.scrollHeight, 8000);
  visit(document.body, { parent: -1, fixed: false, clip: [0, 0, innerWidth, height] });
  const fills = [document.body, document.documentElement].map((node) => fillOf(getComputedStyle(node)));
  return {
    title: document.title,
    page_w: document.documentElement.scrollWidth,
    page_h: height,
    page_bg: fills.find((fill) => fill[3]) ?? [255, 255, 255, 255],
    els: elements,
  };
}
