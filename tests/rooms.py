"""Typing into a room without keeping track of revisions."""

import tabletop_aids as ta


def do(room, person, line, **options):
    return room.do(person, line, expect=room.frame(person).revision, **options)


def done(room, person, line):
    """Type a line that must be obeyed."""
    frame = do(room, person, line)
    assert frame.refusal is None, frame.refusal
    return frame


def refusal(room, person, line):
    """Type a line that must be refused and change nothing, and give the message."""
    before = room.game.log
    frame = do(room, person, line)
    assert (frame.refusal is not None, room.game.log) == (True, before)
    return str(frame.refusal)


def notices(room, person):
    return [each.text for each in room.frame(person).news if each.prominence == "notice"]


def number(room, person, text):
    """Give the number under which `history` lists a step."""
    lines = (line.split(maxsplit=1) for line in done(room, person, "history").reply.splitlines())
    return next(
        int(line[0]) for line in lines if line[0].isdecimal() and text.lower() in line[-1].lower()
    )


def prompt(game, seat):
    return ta.Room(game).frame(seat).prompt
