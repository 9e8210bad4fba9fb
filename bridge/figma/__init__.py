"""Translation from Figma JSON. Nothing past this package sees it."""
