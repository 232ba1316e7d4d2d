"""Opening a game to train with: in a player's format, or on from a hand of their review."""

from functools import partial

from chiplead.bots.names import bot_names
from chiplead.core.json import loads
from chiplead.room.analysis.review import Review, ReviewedHand
from chiplead.room.errors import NotAllowed
from chiplead.room.table.person import Person
from chiplead.room.table.table import heat_format
from chiplead.room.tournaments import commands, starting
from chiplead.room.tournaments.registry import Tournaments
from chiplead.text import msg
from chiplead.tournament.settings import TournamentSettings
from chiplead.tournament.training import Resumed, TrainingGame, with_changes

# They invite trying and leaving, and would else use up the player's limit of unfinished tournaments.
PART_WAY_KEPT = 10


async def open_game(
    tournaments: Tournaments, person: Person, settings: TournamentSettings, game: TrainingGame, game_id: str
) -> str:
    """The id of its table."""
    begin = partial(starting.start_alone, person=person, training=game)
    live = await tournaments.open(person.id, settings, begin, game_id)
    await _end_abandoned(tournaments, person.id)
    return live.tournament.tables[0]


async def _end_abandoned(tournaments: Tournaments, player: str) -> None:
    games = await tournaments.under_way(player)
    part_way = [live for live in games if not live.tournament.counts and live.tournament.is_solo(player)]
    for live in sorted(part_way, key=lambda live: live.tournament.at)[:-PART_WAY_KEPT]:
        await live.change(partial(commands.end, player=player))


def playing_on(review: Review, hand: ReviewedHand, bots: str) -> tuple[TournamentSettings, TrainingGame]:
    """The table before that hand's bets. One of a leaderboard has no places, so it is played for first."""
    record, table = loads(hand.record), review.table
    names, facts, played = [seat["name"] for seat in record["seats"]], record["tournament"], hand.count - 1
    if len(names) < 2:
        raise NotAllowed(msg("no rival was left in that hand, so there is nobody to play on against"))
    were_bots = {seat.name for seat in table.seats.values() if seat.bot}
    spare = bot_names(names)
    rivals = tuple(name if name in were_bots else next(spare) for name in names if name != review.name)
    resumed = Resumed.of(record, played, names.index(review.name), rivals)
    settings = with_changes(
        TournamentSettings(bots=bots, coach=True),
        rules=table.rules,
        seats=len(names),
        advance=facts["advance"] or 1,
        hands=played + facts["hands_left"],
        chips=int(heat_format(table).heat.fresh_stack),
        knockout_hands=[played + each for each in facts.get("knockouts_in", ())],
        secret_bets=max(resumed.start.secret_bets),
    )
    return settings, TrainingGame(resumed=resumed)
