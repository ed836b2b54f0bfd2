"""Who is near whom."""

from leitai.hoops.kit.court import TEAM_SIZE
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.geometry import gap
from leitai.hoops.rules.state import Game, Player
from leitai.hoops.rules.tables import SEEN_BY


@rule
def ally(game: Game, player: Player, index: int) -> Player:
    key: int = SEEN_BY[player.key, 1 + index]
    return game.players[key]


@rule
def opponent(game: Game, player: Player, member: int) -> Player:
    return game.players[(1 - player.team) * TEAM_SIZE + member]


@rule
def nearest_opponent(game: Game, player: Player) -> Player:
    nearest = opponent(game, player, 0)
    for member in range(1, TEAM_SIZE):
        if gap(player, opponent(game, player, member)) < gap(player, nearest):
            nearest = opponent(game, player, member)
    return nearest


@rule
def room(game: Game, player: Player) -> float:
    return gap(player, nearest_opponent(game, player))
