"""Keeps out of the page what Chromium 76, which televisions have, or Safari 15 lacks."""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "companion/phones/page"

TOO_NEW = {
    ".css": [
        r"\b(min|max|clamp|round|color-mix|oklch|hwb)\(",
        r":(is|where|has|focus-visible)\b",
        r":not\([^)]*[, ]",
        r"\b(inset|aspect-ratio|accent-color|text-wrap|container(-\w+)?|overscroll-behavior)\s*:",
        r"\b(margin|padding|inset|border)-(inline|block)\s*:",
        r"[;{]\s*(translate|rotate|scale|appearance|line-clamp)\s*:",
        r"\d(cq\w+|[dsl]v[hw]|lh)\b",
        r":\s*(anywhere|clip|subgrid|revert)\b",
        r"@(container|layer|property|scope)\b",
        r"@media[^{]*[<>]",
        r"&",
        r"\{(?=[^{}]*display: (inline-)?flex)[^{}]*\bgap:",
    ],
    ".js": [
        r"\?\.(?!\d)",
        r"\?\?",
        r"(\|\||&&)=",
        r"\.(replaceChildren|replaceAll|at|findLast(Index)?|toSorted|toReversed|toSpliced)\(",
        r"\.(hasOwn|groupBy|randomUUID|requestSubmit|showModal|withResolvers)\(",
        r"\b(structuredClone|WeakRef|BroadcastChannel|requestIdleCallback)\b",
        r"\b(Promise\.any|AbortSignal\.timeout|Intl\.Segmenter)\b",
        r"\(\?<[=!]",
        r"this\.#",
        r"(?m)^await\b",
    ],
    ".html": [r"<dialog\b", r"\b(importmap|inert|popover)\b"],
}
COMMENTS = r"/\*(?s:.*?)\*/|(?<!:)//.*"


@pytest.mark.parametrize("file", sorted(PAGE.iterdir()), ids=lambda file: file.name)
def test_the_page_has_nothing_too_new(file):
    code = re.sub(COMMENTS, "", file.read_text())
    found = [use[0] for pattern in TOO_NEW[file.suffix] for use in re.finditer(pattern, code)]
    assert not found
