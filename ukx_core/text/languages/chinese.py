"""Chinese."""

import gzip
from functools import cache

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set


@cache
def _simplified_characters() -> dict[int, str]:
    """Read wordfreq's table. Its own function for this would need the package jieba."""
    import msgpack
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return dict(msgpack.load(file, strict_map_key=False))


CHINESE = Language(
    code="zh",
    name="Chinese",
    tagger=Download("zh_core_web_sm", 46, "MIT"),
    stop_words=word_set("""
        的 地 得 了 着 过 和 与 及 或 而 并 在 是 有 为 对 从 把 被 将 以 于 由 中 上 下 等
        这 那 该 其 此 各 每 也 都 就 还 又 不 没 更 最 很 较 可 能 会 要 使 让 我 你 他 她
        它 我们 他们 以及 可以 通过 进行 基于 采用 利用 使用 具有 提出 表明 表示 认为 存在
        包括 针对 根据 结合 得到 成为 提供 实现 给出 介绍 探讨 本文
    """),
    stemmer=lambda: str,
    spelling=Spelling(),
    # Verbs and nouns look alike, and the tagger often takes one for the other inside a term.
    grammar=universal.grammar(
        ("[NMAV]{0,3}[NM]|[NMAV]{0,2}[NMA]V", universal.ADJECTIVE_FIRST[1]),
        speech_verbs="说 表示 称",
    ),
    cues=universal.cues(
        section_labels="摘要, 引言, 关键词", abstract="摘要", references="参考文献"
    ),
    standard_script=lambda text: text.translate(_simplified_characters()),
    has_spaces=False,
    has_compounds=True,
    packages=("spacy_pkuseg",),
)
