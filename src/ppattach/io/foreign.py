"""Formats that ppattach does not read, each refused by name and with a way to convert it."""

import re
from typing import NamedTuple

from ppattach.errors import PpattachError


class UnreadableError(PpattachError):
    """A file of the wrong kind. Found in a folder, it is left out."""


class Foreign(NamedTuple):
    name: str
    remedy: str
    extensions: str
    signature: str = ""  # a pattern for how such a file starts

    def error(self, file: str) -> UnreadableError:
        return UnreadableError(f"{file}: this is {self.name}, which is not read; {self.remedy}")


_PANDOC = "convert it with `pandoc FILE -t plain --wrap=none`"
_OFFICE = "save it as text, or convert it with `soffice --headless --convert-to txt FILE`"
_SHEET = "save it as CSV, or convert it with `soffice --headless --convert-to csv FILE`"
_ZIP = r"PK\x03\x04"
_OPEN_DOCUMENT = rf"{_ZIP}.{{26}}mimetype.{{0,99}}opendocument\."
_OLD_OFFICE = r"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENTS = r"\s*(?><!--.*?-->\s*)*"
_HTML_TAGS = "head|body|title|meta|p|div|span|h[1-6]|ul|ol|table|article|section|a|b|i|script"

# The first that fits names the file.
_BINARY = [
    Foreign("a PDF file", "convert it with `pdftotext FILE`", ".pdf", r"%PDF-\d\.\d *[\r\n%]"),
    Foreign("a Word file", _PANDOC, ".docx .docm", rf"{_ZIP}.*word/"),
    Foreign("an Excel file", _SHEET, ".xlsx .xlsm .xls", rf"{_ZIP}.*xl/"),
    Foreign("an OpenDocument spreadsheet", _SHEET, ".ods", rf"{_OPEN_DOCUMENT}spreadsheet"),
    Foreign("an OpenDocument file", _PANDOC, ".odt .odp", _OPEN_DOCUMENT),
    Foreign("an EPUB book", _PANDOC, ".epub", rf"{_ZIP}.{{26}}mimetypeapplication/epub"),
    Foreign("a PowerPoint file", "save it as PDF, then run `pdftotext FILE`", ".pptx .ppt"),
    Foreign("a Word file", _OFFICE, ".doc"),
    Foreign("a Word or Excel file", "convert it with `soffice --convert-to`", "", _OLD_OFFICE),
    Foreign("a ZIP archive", "unpack it with `unzip FILE`", ".zip", _ZIP),
    Foreign(
        "compressed data",
        "give the file's name, or decompress it first",
        "",
        r"\x1f\x8b\x08|BZh\d1AY&SY|\xfd7zXZ\x00|\x28\xb5\x2f\xfd",
    ),
]
_AS_TEXT = ", or give --input-format text"
_MARKUP = [
    Foreign("RTF", _PANDOC, ".rtf", r"\s*\{\\rtf"),
    Foreign(
        "HTML",
        _PANDOC.replace("FILE", "-f html FILE") + _AS_TEXT,
        ".html .htm .xhtml",
        rf"(?i)(?:\s*<\?xml[^>]*>)?{_COMMENTS}"
        rf"<(?:!doctype\s+html|html[\s>].*<|(?:{_HTML_TAGS})(?:\s[^<>]*)?>.*<(?:/\w+|p|br)>)",
    ),
    Foreign(
        "XML",
        "take its text out with `xmllint --xpath 'string(/)' FILE`" + _AS_TEXT,
        ".xml .tei .tmx",
        rf"{_COMMENTS}<(?:\?xml|!DOCTYPE|[\w:.-]+\s+[\w:.-]+=[\"']"
        r"|([\w:.-]+)>(?:\s*<\w|.*</\1>))",
    ),
    Foreign("LaTeX", _PANDOC + _AS_TEXT, ".tex", r"\s*\\documentclass[\[{]"),
    Foreign(
        "a JSON array",
        "write one object on each line, with `jq -c '.[]' FILE`",
        "",
        rf"\s*\[\s*(?:(?:\[\s*)?(?:\{{\s*{_STRING}\s*:|{_STRING}\s*(?:,\s*[\"\d]|\]\s*(?:[,\]]|$)))"
        r"|\]\s*$)",
    ),
    Foreign(
        "JSON spread over several lines",
        "write one object on each line, with `jq -c . FILE`",
        "",
        rf"\s*\{{[ \t]*[\r\n]\s*{_STRING}\s*:",
    ),
]


def refuse_binary(head: bytes, file: str) -> None:
    _refuse(_BINARY, head.decode("latin-1"), file)


def refuse_markup(head: str, file: str) -> None:
    if head.lstrip().startswith(("<", "{", "[", "\\")):
        _refuse(_MARKUP, head, file)


def refuse_extension(extension: str, file: str) -> None:
    for kind in (*_BINARY, *_MARKUP):
        if extension in kind.extensions.split():
            raise kind.error(file)


def _refuse(kinds: list[Foreign], head: str, file: str) -> None:
    for kind in kinds:
        if kind.signature and re.match(kind.signature, head, re.DOTALL):
            raise kind.error(file)
