"""Which code page a text file is in, when it is not in Unicode."""

import re

_SAMPLE = 200_000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WESTERN = re.compile("[‘’“”«»–—…•·×°©®™€£¡¿´\xa0]*[À-ÿŒœŠšŽž]{0,3}[‘’“”«»–—…•·×°©®™\xa0]*")
_WORD_WITHOUT_ASCII = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{2,}(?![A-Za-z\x80-\xff])")
# Syllables: a leading vowel needs a consonant, and a mark needs one to sit on.
_THAI = re.compile("(?:[เ-ไ]?[ก-ฮ][\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]{0,2}[ะาำๅ]{0,2}|[ฯๆ๐-๙฿‘’“”–—…•\xa0])+")
_JAPANESE = re.compile("[\u3000-\u30ff\uff01-\uff5e■∞]")
_HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]")
_CYRILLIC = re.compile("[«“]?(?:[А-ЯЁЄІЇ]?[а-яёєії]+|[А-ЯЁЄІЇ]+)[»”]?|[–—…]")
_HANGUL = re.compile("[가-힣\u3000-\u3011■]+")
_HAN = re.compile("[\u4e00-\u9fff\u3000-\u3011\uff01-\uff5e■·•‧]+")
_BESIDE_ASCII = re.compile(rb"[A-Za-z][\xa1-\xff]+|[\xa1-\xff]+[A-Za-z]")
# The letters beyond ASCII of each language that is written in the page.
_ALPHABETS = {
    "cp1252": ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áàâãçéêíóôõú", "àèéìòù", "åäöæøé", "áðéíóúýþæö"),
    "cp1250": ("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
}


def guess(data: bytes) -> str | None:
    """None for UTF-8 with a few damaged bytes, which a code page would garble from end to end."""
    odd = "".join(_NOT_ASCII.findall(data.decode(errors="replace")))
    if odd.count("\ufffd") < len(odd) / 3:
        return None
    return _code_page(data[:_SAMPLE] if data[_SAMPLE:].isascii() else data)


def _code_page(data: bytes) -> str:
    """Statistical detectors go wrong on a few names among ASCII, so the likely pages are tried by spelling first."""

    def runs(encoding: str) -> list[str]:
        try:
            return _NOT_ASCII.findall(data.decode(encoding))[:5000]
        except UnicodeDecodeError:
            return []

    def spelled(found: list[str], pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(run)) for run in found) > 0.9 * len(found)

    def one_language(encoding: str) -> bool:
        letters = set(re.sub("[‘’“”„«»–—…•·×°©®™€\xa0]", "", "".join(runs(encoding))).lower())
        return bool(letters) and any(letters <= set(alphabet) for alphabet in _ALPHABETS[encoding])

    japanese = "".join(runs("cp932"))
    if len(_JAPANESE.findall(japanese)) > len(_HALF_WIDTH_KANA.findall(japanese)):
        return "cp932"
    own_words = len(_WORD_WITHOUT_ASCII.findall(data)) > len(_BESIDE_ASCII.findall(data))  # not accents on Latin ones
    if one_language("cp1250") and not one_language("cp1252") and not own_words:
        return "cp1250"
    thai = spelled(runs("cp874"), _THAI)
    if own_words and not thai and spelled(runs("cp1251"), _CYRILLIC):
        return "cp1251"
    if spelled(runs("cp1252"), _WESTERN) and not (thai and _WORD_WITHOUT_ASCII.search(data)):
        return "cp1252"
    if thai:
        return "cp874"
    if japanese and not _HALF_WIDTH_KANA.search(japanese):
        return "cp932"
    # The wide pages can read nearly any bytes, so each is tried by its core, and used whole.
    for core, letters, page in (("euc_kr", _HANGUL, "cp949"), ("gb2312", _HAN, "gb18030"), ("big5", _HAN, "big5")):
        if spelled(runs(core), letters):
            return page
    from charset_normalizer import from_bytes

    pages = ["cp1252", "cp874", "cp932", "cp1250", "cp1251", "gb18030", "big5", "cp949"]
    best = from_bytes(data, cp_isolation=pages).best()
    return best.encoding if best else "cp1252"
