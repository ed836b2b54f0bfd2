"""Whether some words say yes or no to a caption, as 保修期过了 says no to 是否在保."""

from collections.abc import Sequence

from leitai.webnav.planner.encoder import Encoder
from leitai.webnav.planner.fields import Field, Role, Setting
from leitai.webnav.planner.negation import count_negations


def sign_of(words: str, question: str) -> int:
    """Each negation turns an answer round, which a sum of vectors could not do."""
    return -1 if (count_negations(words) + count_negations(question)) % 2 else 1


def question_of(field: Field) -> str:
    """What a field of 是 and 否 or a lone checkbox asks. Empty for any other."""
    if field.role is Role.CHECKBOX and len(field.choices) == 1:
        asked = [name.text for name in field.choices[0].names if name.kind == "off"]
        return asked[0][1:] if asked else ""
    return next((name.text for one in field.choices for name in one.names if name.kind == "yes"), "")


def answer_of(field: Field, setting: Setting) -> int:
    """1 if a setting says yes to its field's question, -1 if no, and 0 for one such as 全部."""
    if field.role is Role.CHECKBOX:
        return 1 if setting.on else -1
    kinds = {name.kind for one in field.choices if one.path == setting.path for name in one.names}
    return ("yes" in kinds) - ("no" in kinds)


def assents(pairs: Sequence[tuple[str, str]], encoder: Encoder) -> list[float]:
    """For each pair of words and a question, from -1 for no to 1 for yes."""
    vectors = encoder.embed([text for pair in pairs for text in pair])
    cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()
    return [cosine * sign_of(*pair) for cosine, pair in zip(cosines, pairs, strict=True)]
