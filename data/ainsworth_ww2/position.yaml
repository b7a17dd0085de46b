# A position in Ainsworth's WW2 card game, with the cards of the scenario bocage.
# Only to_act is needed, so write what you know and delete the rest.

to_act: allies
turn: 14                # counting both sides' turns
commands: [Advance]     # the command cards drawn this turn; the last is in force
draws_left: 3
drawn: Rifle Platoon    # a combat card still to be used: to hit during a command, or else to place
axis:
  # List each copy, without its number. After a + comes an enemy card that lies on it as a hit.
  placed: [Tiger, Grenadiers, Grenadiers + Scout Car, Flak 88]
  lost: [Pak 40]        # names, a number, or both
  discards: 6           # likewise; leave this out if nobody has counted the pile
allies:
  placed:
    - Sherman
    - {card: Rangers, hits: [Nebelwerfer], number: 2, spotted: true}   # the long form
  lost: 1
