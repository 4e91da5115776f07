"""The types of the plain dicts that calls give. A later release may add keys and kinds."""

from typing import Any, Literal, TypedDict

Value = float | bool | str | None
"""What a quality holds. It is None while unset."""

Fields = dict[str, Any]
"""Each field that is not blank, by its code."""

Message = dict[str, Any]
"""An event, or a message of the stage. Its `kind` says which other keys it has."""


class Fault(TypedDict):
    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str
    file: str | None
    line: int | None
    column: int | None


class Pile(TypedDict):
    id: str
    is_auto: bool


class Outline(TypedDict):
    title: str | None
    theme: dict[str, Any]
    languages: list[str]
    piles: list[Pile]
    qualities: list[str]
    objectives: list[str]
    endings: list[str]
    warnings: list[Fault]


class Card(TypedDict):
    id: str
    pile: str | None
    tags: list[str]
    data: Any


class Notice(TypedDict):
    kind: str
    name: str
    words: str


class Status(TypedDict):
    kind: str
    ending: str | None
    error: str | None


class Reading(TypedDict):
    name: str
    value: Value


class Lock(TypedDict):
    """A test that fails, with what it reads."""

    test: str
    values: list[Reading]
    words: str


class Offer(TypedDict):
    """A choice, or a card of a hand."""

    id: str
    key: str
    handle: int
    label: str
    detail: str | None
    icon: str | None
    portrait: dict[str, Any] | None
    open: bool
    locks: list[Lock]
    odds: float | None
    was_taken: bool
    may_discard: bool
    tags: list[str]
    data: Any


class Hand(TypedDict):
    pile: str
    layout: str
    cards: list[Offer]


class Eligible(TypedDict):
    card: str
    playable: bool
    chance: float


class Preview(TypedDict):
    title: str
    text: str | None
    odds: float | None
    locks: list[Lock]


class Reason(TypedDict):
    kind: str
    words: str
    tests: list[Lock]
    cards: list[str]
    amount: float | None


class Explanation(TypedDict):
    can_be_dealt: bool
    words: str
    reasons: list[Reason]
    locks: list[Lock]
    chance: float
    rivals: int


class Quality(TypedDict):
    name: str
    value: Value
    label: str
    value_label: str
    kind: str
    level: str | None
    min: float | None
    max: float | None
    options: list[str]
    editable: bool


class Objective(TypedDict):
    id: str
    text: str
    hint: str | None
    progress: float
    target: float
    met: bool


class Chapter(TypedDict):
    index: int
    id: str
    title: str
    beats: int


class Entity(TypedDict):
    id: str
    kind: str
    name: str
    fields: Fields


class Speaker(TypedDict):
    id: str
    name: str
    role: str | None
    color: str | None
    portrait: dict[str, Any] | None
    side: Literal["left", "right"]


class Item(TypedDict):
    id: str
    name: str
    count: int
    picture: str | None
    cell: list[int] | None


class Role(TypedDict):
    name: str
    repeater: str | None
    field: str


class NodeType(TypedDict):
    id: str
    name: str
    like: str | None
    roles: list[Role]


class Stretch(TypedDict):
    """A part of a text, with the entity that it names."""

    text: str
    entity: str | None


class Row(TypedDict):
    repeater: str
    id: str
    parent: str | None
    fields: Fields
    mentions: dict[str, list[Stretch]]


class Grid(TypedDict):
    capacity: int
    columns: int


class Step(TypedDict):
    """A beat or a node."""

    id: int
    key: str
    card: str | None
    type: NodeType
    show: dict[str, Any]
    was_said: bool
    covers_controls: bool
    skippable: bool
    choices: list[Offer]
    received: list[Item]
    scripts: list[str]
    cast: list[Entity]
    spoken: list[str]
    fields: Fields
    mentions: dict[str, list[Stretch]]
    grids: dict[str, Grid]
    rows: list[Row]


class Command(TypedDict):
    kind: Literal["command"]
    name: str
    args: Fields
    token: int


class Visit(TypedDict):
    """A step as it is presented. `Stage.is_current` takes its `visit`."""

    kind: Literal["step", "handle"]
    handler: str | None
    shown: str
    visit: int
    step: Step
