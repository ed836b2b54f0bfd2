"""The simulated sites as a Gymnasium environment, on a real Chromium."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from typing import Any, ClassVar, TypedDict

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image
from playwright.sync_api import BrowserContext, Page

from leitai.errors import LeitaiError
from leitai.webnav.formats import Action, NodeType, Operation
from leitai.webnav.instructions import Example, Phrasing, generate
from leitai.webnav.page import ActionError, Form, open_browser
from leitai.webnav.sites import find_site, load_sites
from leitai.webnav.sites.server import SiteServer
from leitai.webnav.stepping import Node, Stepper

ENVIRONMENT_ID = "leitai/WebNavigation-v0"
ACTIONS = tuple(Action)
NODE_TYPES = tuple(NodeType)
MAX_NODES = 256
MAX_TEXT = 1024
MAX_STEPS = 40

Observation = dict[str, Any]


class Move(TypedDict):
    action: int
    """0 clicks and 1 types."""
    node: int
    text: str


class AnyText(spaces.Text):
    """Text in any script. Gymnasium's own space must list every character."""

    def __init__(self) -> None:
        super().__init__(MAX_TEXT, min_length=0)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= MAX_TEXT


class WebNavigation(gymnasium.Env[Observation, Move]):
    """Carry out one generated instruction on one simulated site.

    ## Observation space
    `instruction`, and `nodes`: each has a `type` (its place in `NODE_TYPES`), `key`, `group`, `value` and
    `checked`. Clicking a dropdown, a tree or a branch adds its options after it.

    ## Action space
    `action` (0 click, 1 type), `node` (a place in `nodes`) and `text`. Typing replaces what a box holds.
    An action that cannot be done changes nothing, and `info["error"]` says why.

    ## Rewards
    1 when the site receives exactly the intended query, and otherwise 0.

    ## Starting state
    A fresh page, with its notice closed and its folded part open. `reset` takes the options `site`, a slug or
    a name, and `example`. `info["example"]` holds the label and a demonstration, for imitation.

    ## Episode end
    It terminates when the site receives a query, and is truncated after `max_steps` actions.
    """

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": 2}  # noqa: RUF012 - Gymnasium's own form

    def __init__(
        self,
        sites: Sequence[str] = (),
        phrasing: Phrasing | str = Phrasing.TRAINING,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
        browser: BrowserContext | None = None,
    ) -> None:
        self.sites = [find_site(name) for name in sites] or list(load_sites().values())
        self.phrasing, self.max_steps, self.render_mode = Phrasing(phrasing), max_steps, render_mode
        kinds, text = spaces.Discrete(len(NODE_TYPES)), AnyText()
        node = spaces.Dict(type=kinds, key=text, group=text, value=text, checked=spaces.Discrete(2))
        self.observation_space = spaces.Dict(instruction=AnyText(), nodes=spaces.Sequence(node))
        self.action_space: spaces.Space[Any] = spaces.Dict(
            action=spaces.Discrete(len(ACTIONS)), node=spaces.Discrete(MAX_NODES), text=AnyText()
        )
        self._browser = browser
        self._resources, self._episode_resources = ExitStack(), ExitStack()
        self._stage: tuple[SiteServer, Page] | None = None
        self._episode: tuple[Example, Stepper] | None = None
        self._steps = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        options = options or {}
        example: Example = options.get("example") or self._draw(options.get("site"))
        site = find_site(example.query.site)
        self._episode_resources.close()
        server, page = self._stage = self._stage or self._set_stage()
        page.goto(server.url(site))
        stepper = Stepper(self._episode_resources.enter_context(Form(page)))
        server.take_queries()
        self._episode, self._steps = (example, stepper), 0
        return _observe(example, stepper), {"site": site.name, "example": example}

    def step(self, action: Move) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._episode is None or self._stage is None:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset() first.")
        (example, stepper), (server, _) = self._episode, self._stage
        info: dict[str, Any] = {}
        try:
            stepper.act(ACTIONS[action["action"]], int(action["node"]), action.get("text", ""))
        except ActionError as error:
            info["error"] = str(error)
        self._steps += 1
        queries = server.take_queries()
        truncated = not queries and self._steps >= self.max_steps
        if queries:
            info["query"] = queries[0]
        if queries or truncated:
            self._episode = None
        return (
            _observe(example, stepper),
            float(queries[:1] == [example.query]),
            bool(queries),
            truncated,
            info,
        )

    def render(self) -> Any:
        if self.render_mode != "rgb_array" or self._stage is None:
            return None
        frame: NDArray[np.uint8] = np.array(Image.open(BytesIO(self._stage[1].screenshot())).convert("RGB"))
        return frame

    def close(self) -> None:
        self._episode = self._stage = None
        self._episode_resources.close()
        self._resources.close()

    def _draw(self, name: str | None) -> Example:
        site = find_site(name) if name else self.sites[self.np_random.integers(len(self.sites))]
        return generate(site, 1, int(self.np_random.integers(2**63)), self.phrasing)[0]

    def _set_stage(self) -> tuple[SiteServer, Page]:
        resources = self._resources
        browser = self._browser or resources.enter_context(_SharedBrowser.use(self.render_mode == "human"))
        return resources.enter_context(SiteServer()), resources.enter_context(browser.new_page())


class _SharedBrowser:
    """Playwright starts once in a thread, so the environments of a vector share one browser."""

    _open: ClassVar[dict[bool, BrowserContext]] = {}
    _closing: ClassVar[ExitStack] = ExitStack()
    _users: ClassVar[int] = 0

    @classmethod
    @contextmanager
    def use(cls, headed: bool) -> Iterator[BrowserContext]:
        if not cls._open:
            cls._open[headed] = cls._closing.enter_context(open_browser(headed=headed))
        if headed not in cls._open:
            raise LeitaiError("One process cannot have both shown and hidden environments. Close the others.")
        cls._users += 1
        try:
            yield cls._open[headed]
        finally:
            cls._users -= 1
            if not cls._users:
                cls._open.clear()
                cls._closing.close()


def move_for(observation: Observation, operation: Operation) -> Move | None:
    """The action for one step of a demonstration. None for a button that is pressed for the agent."""
    nodes = list(enumerate(observation["nodes"]))
    namesakes = [(place, NODE_TYPES[node["type"]]) for place, node in nodes if node["key"] == operation.key]
    # The page's reader may take a box for a date, or a row of links for radios, where the label does not.
    namesakes.sort(key=lambda namesake: namesake[1] is not operation.type)
    if not namesakes:
        return None
    return Move(action=ACTIONS.index(operation.action), node=namesakes[0][0], text=operation.value)


def _observe(example: Example, stepper: Stepper) -> Observation:
    return {"instruction": example.instruction, "nodes": tuple(map(_describe, stepper.nodes[:MAX_NODES]))}


def _describe(node: Node) -> dict[str, Any]:
    texts = {"key": node.key, "group": node.group, "value": node.value[:MAX_TEXT]}
    return {"type": NODE_TYPES.index(node.type), "checked": int(node.checked), **texts}


gymnasium.register(ENVIRONMENT_ID, entry_point=f"{__name__}:{WebNavigation.__name__}")
