"""What a site's data file may say: its fields, its look, and how people speak of it.

A phrasing is a template in which `{}` stands for the value. One that starts with `*` is kept out of training.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class FieldKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    NUMBERS = "numbers"  # a range, in two boxes
    DATE = "date"
    DATES = "dates"  # a range, in two boxes
    MOMENT = "moment"  # a date with a time
    DROPDOWN = "dropdown"
    TREE = "tree"
    RADIO = "radio"
    CHECKBOX = "checkbox"
    LINKS = "links"  # a row of links, of which one is current

    @property
    def is_range(self) -> bool:
        return self in (FieldKind.NUMBERS, FieldKind.DATES)

    @property
    def is_row(self) -> bool:
        """Each option is a node of its own, and the group is none."""
        return self in (FieldKind.RADIO, FieldKind.CHECKBOX, FieldKind.LINKS)

    @property
    def is_list(self) -> bool:
        return self in (FieldKind.DROPDOWN, FieldKind.TREE)


class Choice(_Data):
    """An option. A data file writes it as `text|rewording|=whole phrase`."""

    text: str
    ancestors: tuple[str, ...] = ()
    """Its branches in a tree, or the option of the parent dropdown under which it is offered."""
    rewordings: tuple[str, ...] = ()


Branches = dict[str, "Branches"]


def branches(options: Iterable[Choice]) -> Branches:
    """The options as a tree of their texts."""
    root: Branches = {}
    for option in options:
        level = root
        for text in (*option.ancestors, option.text):
            level = level.setdefault(text, {})
    return root


class Field(_Data):
    id: str
    kind: FieldKind
    caption: str = ""
    """Neighbours with the same caption stand behind one copy of it."""
    placeholders: tuple[str, ...] = ()
    """One for each box. Without a caption, these name the nodes."""
    tabs: tuple[str, ...] = ()
    """The tabs that show it; all of them if empty."""
    folded: bool = False

    options: tuple[Choice, ...] = ()
    multiple: bool = False
    parent: str = ""
    """The dropdown whose choice decides this one's options."""
    default: str = ""
    """The radio or link that is on when the page opens."""

    values: str = ""
    """For a text box: a pattern over the words of `words.toml`."""
    suggests: bool = False
    """The box takes a value only when its suggestion is picked."""
    separator: str = ""
    """Stands between the parts of the value on the page, though nobody says it."""
    unit: str = ""
    span: tuple[float, float, float] = (0, 0, 1)
    """For numbers: the least, the greatest and the step."""
    decimals: int = 0
    """How many decimals a label gives a number."""
    future: bool = False
    absolute: bool = False
    """Dates are always spelled out, since a row of radios takes the likes of 一周内."""

    names: tuple[str, ...] = ()
    """What people call it, besides its caption."""
    say: tuple[str, ...] = ()
    """Phrasings of its own, most of which leave it unnamed."""
    head: tuple[str, ...] = ()
    """Phrasings in which its value is the thing that is searched for."""
    named: bool = True
    """False where the options speak for themselves, as 有专利 does."""
    required: bool = False
    excludes: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check_tree(self) -> Self:
        if self.kind is FieldKind.TREE and self.multiple:
            raise ValueError(
                f"The tree {self.id} can take only one choice. Make it a dropdown, or drop `multiple`."
            )
        return self

    @property
    def takes_several(self) -> bool:
        return self.multiple or self.kind is FieldKind.CHECKBOX

    def offered(self, parent_choice: str = "") -> tuple[Choice, ...]:
        """What its list shows while its parent, if it has one, is set so."""
        if not self.parent:
            return self.options
        under = (option for option in self.options if option.ancestors == (parent_choice,))
        return tuple(option.model_copy(update={"ancestors": ()}) for option in under)


class Tab(_Data):
    caption: str
    say: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    """Names for what is searched for that imply this tab."""
    columns: dict[str, str] = {}
    """Its results' columns, where they differ from the site's."""


class Joint(_Data):
    """Phrasings that give two fields at once, such as 从{0}到{1}."""

    fields: tuple[str, str]
    say: tuple[str, ...]


class Look(_Data):
    kit: Literal["native", "skinned", "floating", "bare", "shadow"]
    captions: Literal["cell", "left", "above"]
    layout: Literal["portal", "hero", "console", "market", "plain"]
    results: Literal["table", "cards", "list"]
    columns: int = 2
    framed: bool = False
    """The form is in an iframe."""
    navigates: bool = False
    """A search opens a new page."""
    read_only_dates: bool = False
    old_scripts: bool = False
    """A script overwrites some of JavaScript's built-ins."""


class Buttons(_Data):
    search: str
    reset: str = ""
    unfold: str = ""
    confirm: str = ""
    """Commits the choices of a multiple dropdown."""
    dismiss: str = ""
    """Closes the notice."""


class Copy(_Data):
    """The text around the form."""

    tagline: str
    title: str
    menu: tuple[str, ...]
    aside_title: str = ""
    aside: tuple[str, ...] = ()
    hint: str = ""
    notice: tuple[str, ...] = ()
    """The heading and the paragraphs of a notice that covers the page."""


class Site(_Data):
    slug: str
    name: str
    """Its `page_source` in the competition's files."""
    domain: str
    things: tuple[str, ...]
    look: Look
    buttons: Buttons
    text: Copy
    columns: dict[str, str]
    """The result's headings, each with a pattern over the fields' ids and the words of `words.toml`."""
    tabs: tuple[Tab, ...] = ()
    fields: tuple[Field, ...]
    joints: tuple[Joint, ...] = ()

    @property
    def first_tab(self) -> str:
        return self.tabs[0].caption if self.tabs else ""

    @property
    def views(self) -> tuple[str, ...]:
        """The tabs' captions, or one empty caption for a site without tabs."""
        return tuple(tab.caption for tab in self.tabs) or ("",)

    def fields_of(self, tab: str) -> list[Field]:
        return [field for field in self.fields if not field.tabs or tab in field.tabs]

    def columns_of(self, tab: str) -> dict[str, str]:
        own = self.tab(tab)
        return own.columns if own and own.columns else self.columns

    def tab(self, caption: str) -> Tab | None:
        return next((tab for tab in self.tabs if tab.caption == caption), None)

    def field(self, field_id: str) -> Field:
        return next(field for field in self.fields if field.id == field_id)
