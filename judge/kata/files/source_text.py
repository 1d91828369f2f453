"""What can be read from a source by patterns, with no compiler or parser."""

import re

# Which files a build reads is for the compiler to say; see build/headers.py.
INCLUDE_LINE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)[">].*', re.MULTILINE)

# Literals are matched too, and kept, since one may hold what looks like a comment.
_STRING = rb'"(?:\\.|[^"\\\n])*"?'
_SLASH_COMMENT = rb"(%s|'\\?.')|//.*|/\*[\s\S]*?(?:\*/|\Z)" % _STRING
_HASH_COMMENT = rb"(%s|'(?:\\.|[^'\\\n])*'?)|#.*" % _STRING


def without_slash_comments(source: bytes) -> bytes:
    """Every line keeps its number."""
    return re.sub(_SLASH_COMMENT, lambda found: found[1] or b"\n" * found[0].count(b"\n"), source)


def without_hash_comments(source: bytes) -> bytes:
    return re.sub(_HASH_COMMENT, rb"\1", source)
