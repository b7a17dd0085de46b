"""Whose view a person has, and for whom they may act."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Chance, Decision, Over
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.rights import Role, Standing
from tabletop_aids.play.sources import source_of, waiting_for
from tabletop_aids.play.viewers import REFEREE, Viewer, spectator_error
from tabletop_aids.room.wording import seat_lookup


class Device(NamedTuple):
    """A screen that is not one seat's own: all the players share it, or it is the `referee`'s.

    It is `showing` one seat's view at a time, or else what everybody may see.
    """

    showing: str | None = None
    referee: bool = False


Person: TypeAlias = Viewer | Device


class Company:
    """The people and the bots of a game, and the secrets between them."""

    def __init__(self, game: Game[AnyRules], bots: Iterable[str]) -> None:
        self.game = game
        self.bots = frozenset(bots)
        # Somebody types in an unseen seat's moves, so it is one of the people, but has no view.
        self.people = tuple(seat for seat in game.rules.seats if seat not in self.bots)
        self.viewers = tuple(seat for seat in self.people if seat not in game.unseen)

    @property
    def has_secrets(self) -> bool:
        """Whether a seat's view may now show what another seat must not see."""
        return history_of(self.game).has_secrets()

    @property
    def are_rivals(self) -> bool:
        """Whether people have, or have had, secrets from each other."""
        return self.game.rules.hidden and len(self.viewers) > 1

    @property
    def passes_screen(self) -> bool:
        """Whether a shared screen must be cleared before another person takes it."""
        return self.are_rivals and self.has_secrets

    def hidden_from(self, viewer: str | None) -> set[str]:
        """Give the seats of which the game knows something that a viewer must not learn."""
        seats = self.game.rules.seats if self.has_secrets else ()
        return {seat for seat in seats if seat != viewer and seat not in self.game.unseen}

    def wanted(self, viewer: str | None) -> str | None:
        """Give the person whom the game waits for, if any: the viewer, if several may act."""
        pending = self.game.pending
        if isinstance(pending, Decision):
            # An unseen seat comes last: its secret choices can be typed in only once it shows them.
            order = (viewer, *self.viewers, *self.people)
            return next((seat for seat in order if seat in pending.seats), None)
        return pending.seat if isinstance(pending, Chance) and pending.seat in self.people else None

    def viewer_after(self, viewer: str | None) -> str | None:
        """Give the view that a shared screen should have now, where it last had `viewer`'s."""
        wanted = self.wanted(viewer)
        if not self.are_rivals:
            return wanted if wanted in self.viewers else viewer or next(iter(self.viewers), None)
        if not self.has_secrets or isinstance(self.game.pending, Over):
            return None
        return None if wanted in self.game.unseen else wanted or viewer

    def role_of(self, person: Person) -> Role:
        """Say with which of the table's rights a person comes."""
        if person is REFEREE or (isinstance(person, Device) and person.referee):
            return Role.REFEREE
        if isinstance(person, Device):
            return Role.SHARING if self.are_rivals else Role.ALONE
        # An unseen seat's menus would leave out the cards that are in the other hands.
        if person is None or (person in self.game.unseen and self.viewers):
            return Role.SPECTATOR
        if person in self.bots:
            return Role.SEAT
        if (self.viewers or self.people) == (person,):
            return Role.ALONE
        return Role.PLAYER if self.game.rules.hidden else Role.OPEN_PLAYER


class Access:
    """One person's place at a game. It holds nothing of the position, and so never goes stale.

    `seat` is their own, or the one that their device shows. `viewer` is the seat whose view they
    have, if any, and `reader` says whose steps `history` lists and `fix` counts.
    """

    def __init__(self, company: Company, person: Person) -> None:
        self.company, self.game = company, company.game
        named = person.showing if isinstance(person, Device) else person
        seats = seat_lookup(self.game.rules)
        self.seat = None if named in (None, REFEREE) else seats.option(named)
        self._shares = isinstance(person, Device) and not person.referee
        self.role = company.role_of(person if isinstance(person, Device) else self.seat or person)
        self.viewer = None if self.seat in self.game.unseen else self.seat
        self.reader: Viewer = REFEREE if person is REFEREE else self.viewer
        # Where one screen is open to all, nobody knows which of the people has typed a line.
        author = None if self._shares and not company.passes_screen else self.seat
        self.standing = Standing(self.role, author, company.bots)

    @property
    def addressee(self) -> Viewer:
        """Whose revision and notices this person gets."""
        return REFEREE if self.role is Role.REFEREE else self.viewer

    @property
    def hidden(self) -> set[str]:
        """The seats whose secrets this person must not learn, even by asking."""
        return set() if self.role is Role.REFEREE else self.company.hidden_from(self.viewer)

    @property
    def rivals(self) -> set[str]:
        """The people among `hidden`, as opposed to the bots."""
        return self.hidden.intersection(self.company.viewers)

    @property
    def speaks_for(self) -> Sequence[str]:
        """The seats whose moves this person may make, as far as they are not `hidden`."""
        if self.role in (Role.REFEREE, Role.ALONE, Role.SHARING):
            return self.company.people
        return () if self.role is Role.SPECTATOR or self.seat is None else (self.seat,)

    @property
    def passing_to(self) -> str | None:
        """The person who must take a shared screen, or uncover it, before play goes on."""
        wanted = self.company.viewer_after(self.viewer) if self._shares else None
        return wanted if wanted in self.hidden else None

    @property
    def actor(self) -> str | None:
        """The seat whose move this person can make now."""
        if not isinstance(pending := self.game.pending, Decision):
            return None
        seat = self.company.wanted(self.seat)
        allowed = seat in pending.seats and seat in self.speaks_for and seat not in self.hidden
        return seat if allowed else None

    @property
    def open_actor(self) -> str | None:
        """The `actor`, unless its moves would show a hand that the referee has not asked to see."""
        return None if self.actor in self.company.hidden_from(self.viewer) else self.actor

    def require_actor(self) -> str:
        """Give the `actor`, or raise why there is none."""
        if (seat := self.actor) is not None:
            return seat
        if self.role is Role.SPECTATOR:
            raise spectator_error()
        if isinstance(pending := self.game.pending, Over):
            raise IllegalAction("game-over", f"the game is over: {pending}")
        if isinstance(pending, Decision) and self.company.bots.isdisjoint(pending.seats):
            whose = join_words(f"{seat}'s" for seat in pending.seats)
            raise IllegalAction("not-your-turn", f"the next move is {whose}, who must make it")
        rule = "chance-pending" if self.may_enter(pending) else "not-your-turn"
        raise IllegalAction(rule, f"the game is {waiting_for(self.game.rules, pending)}")

    def may_enter(self, pending: object) -> bool:
        """Say whether a card or die is due that this person can enter."""
        if not isinstance(pending, Chance) or self.role in (Role.SPECTATOR, Role.SEAT):
            return False
        # A bot cannot type, so whoever types for the table enters its cards.
        for_a_bot = pending.seat in self.company.bots and self.role in (Role.ALONE, Role.SHARING)
        return for_a_bot or pending.seat not in self.hidden

    def outcome_names(self) -> Sequence[str]:
        """Give what this person could enter now, without telling which hidden cards are left."""
        rules, pending = self.game.rules, self.game.pending
        if not isinstance(pending, Chance) or not self.may_enter(pending):
            return ()
        if rules.hidden and pending.source not in rules.table_sources:
            return rules.outcome_names(pending.source)
        return tuple(map(source_of(rules, pending.source).label.format, self.game.outcomes()))
