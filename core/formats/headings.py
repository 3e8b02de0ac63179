"""What headings mean, and which row of a table holds them."""

import re
import unicodedata
from functools import lru_cache

# The headings of each column, best first, as `plain` spells them.
HEADINGS = {
    "id": """commentid cid id messageid responseid utteranceid tweetid statusid idstr submissionkey
        kommentarid idcomentario yorumid 评论id no nr number num""",
    "parent": """replyto replytoid inreplyto inreplytoid inreplytostatusid inreplytotweetid
        replytocommentid parentcommentid commentparent commentparentid parentid parent isreplyto
        repliesto antwortauf 父评论id""",
    "author": """author authorname authordisplayname commentauthor username userscreenname
        screenname userlogin user speaker commenter commentername displayname nickname name fullname
        yourname respondent participant by authorid userid respondentid verfasser autor auteur
        autore usuario nombre nom yazar kullanici kullaniciadi penulis nama
        作者 用户 用户名 昵称""",
    "time": """createdutc createdat created timestamp publishedat published datetime commentdate
        date time postedat posted submittedat submitted datesubmitted recordeddate completiontime
        createtime datum zeitstempel fecha marcatemporal horodateur tarih tanggal waktu
        时间 评论时间""",
    "thread": """threadid thread linkid conversationid discussionid topicid articleid videoid
        storyid commentpostid""",
    "post": "postid submissionid",
    "topic": """topic topics threadtitle posttitle submissiontitle videotitle articletitle claim
        question""",
    "summaries": "summaries",
    "row": "unnamed0",
}
SURE_TEXT = "commenttext commentbody commentcontent text body textoriginal fulltext".split()
_LIKELY_TEXT = re.compile(
    r"(your|any|other|further|additional|general|free|post|review|reply|user|raw|message|tweet)*"
    r"(comment|text|textdisplay|message|content|response|answer|argument|feedback|opinion|view"
    r"|detail|reason|review|reply|tweet|statement|suggestion|remark|body|kommentar|kommentare|antwort"
    r"|beitrag|commentaire|texte|comentario|texto|mensaje|respuesta|commento|reactie|komentar"
    r"|komentarz|yorum|yorumlar|metin|комментарии|текст|تبصرہ|评论|评论内容|内容|留言|コメント|댓글)s?"
)
_QUESTION = re.compile(r"[?？؟]|^(q|question|frage) ?\d|^please\b", re.IGNORECASE)
_PRIVATE = re.compile(
    r"e.?mail|correo|courriel|e.?posta|邮箱|(?<![a-z])(mail|ip|ipv[46]|ip.?addr(ess)?)(?![a-z])"
    r"|remote.?addr"
)
# Scripts without spaces have a word in about two characters.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,4}|(?<!\S)[^\w\s]*[^\W\d_]\S*")
ROWS_ABOVE_HEADER = 30


@lru_cache(4096)
def plain(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading[:200].lower().replace("ı", "i"))
    return unicodedata.normalize("NFC", re.sub(r"[\W_]", "", letters))


def known_columns(header: list[str]) -> dict[str, str]:
    """The heading that fills each role."""
    names, columns = _names(header), {}
    for role, known in HEADINGS.items():
        if found := [names[name] for name in known.split() if name in names]:
            columns[role] = found[0]
    return columns


def sure_text(header: list[str]) -> str | None:
    names = _names(header)
    return next((names[name] for name in SURE_TEXT if name in names), None)


def _names(header: list[str]) -> dict[str, str]:
    """Nested JSON gives "snippet.publishedAt", which counts by its end, unless that is vague."""
    ends = {plain(h.rpartition(".")[2]): h for h in reversed(header) if " " not in h}
    clear = {name: h for name, h in ends.items() if len(name) > 7 or name in ("text", "body")}
    return clear | {plain(heading): heading for heading in reversed(header)}


def is_likely_text(heading: str) -> bool:
    return bool(_LIKELY_TEXT.fullmatch(plain(heading)))


def is_question(heading: str) -> bool:
    return bool(_QUESTION.search(heading)) or word_count(heading) > 3


def is_private(heading: str) -> bool:
    return bool(_PRIVATE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()))


def word_count(text: str) -> int:
    return len(_WORD.findall(text[:400]))


def is_prose(cells: list[str]) -> bool:
    """Written freely, as names, dates and answers picked from a list are not."""
    different = set(cells)
    if not different or len(different) < min(15, len(cells) / 2):
        return False
    counts = list(map(word_count, different))
    return max(counts) > 4 and sum(counts) >= 3 * len(counts)


def header_place(rows: list[list[str]]) -> int | None:
    """Which of a table's first rows is its header, under any titles. None if it has none."""
    rows = rows[:ROWS_ABOVE_HEADER]
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    widest = max(widths, default=0)
    wide = [n for n, width in enumerate(widths) if width > widest / 2 or 1 < width == widest - 1]
    if not wide:
        return None
    # A value such as "Feedback" in a row of data must not pass for a heading.
    rising = [n for n, width in enumerate(widths) if width > max(widths[:n], default=0)]
    candidates = wide[:3] if widest == 1 else [n for n in rising if n <= wide[0] + 3]
    candidates += [n for n in wide[:6] if known_count(rows[n]) > 1 and _has_text(rows[n])]
    best = max(candidates, key=lambda n: (_has_text(rows[n]), known_count(rows[n]), -n))
    if _has_text(rows[best]) or known_count(rows[best]):
        return best
    return None if _is_data(rows[wide[0]]) else wide[0]


def known_count(cells: list[str]) -> int:
    of_votes = {"item", "annotator", "label"} <= set(map(plain, cells))
    return len(known_columns(cells)) + _has_text(cells) + 3 * of_votes


def _has_text(cells: list[str]) -> bool:
    return bool(sure_text(cells)) or any(map(is_likely_text, cells))


def _is_data(cells: list[str]) -> bool:
    if any(re.fullmatch(r"[\d\s.,:/-]+", cell) for cell in map(str.strip, cells)):
        return True
    return any(word_count(cell) > 3 for cell in cells) and not any(map(_QUESTION.search, cells))
