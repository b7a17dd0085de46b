# The tables of Surdu's skirmish. We lack the source's tables: EVERY VALUE HERE IS OUR STAND-IN,
# unless a comment gives it to the source. To make your own, edit a copy. A table that you leave
# out stays as it is here, and one that you give replaces ours. To keep ours and add to it, write
# only your own entries, under add_weapons or add_covers.

locations: [head, shoulder, arm, hand, chest, abdomen, hip, thigh, leg, foot]

# Columns shifted right in a weapon's first, second and third range band.
range_shifts: [0, 1, 2]

# Columns shifted right by anything else. A game applies "target moving" and the firing half
# squad's quality (green, regular or elite) by itself, where this table has them.
modifiers:
  - {name: green, shift: 2}
  - {name: regular, shift: 1}
  - {name: elite, shift: 0}
  - {name: target moving, shift: 1}
  - {name: firer moving, shift: 2}
  - {name: smoke, shift: 2}
  - {name: night, shift: 2}

# ranges: the far end of each band, in inches. dice: shots in one activation.
weapons:
  # The source gives most rifles penetration 2. A play-test report has a rifle reach about 36 inches.
  - {name: rifle, ranges: [12, 24, 36], dice: 1, penetration: 2}
  # The source gives most light machine guns penetration 2.
  - {name: light machine gun, aliases: [LMG], ranges: [16, 32, 48], dice: 3, penetration: 2}
  - {name: automatic rifle, ranges: [12, 24, 36], dice: 2, penetration: 2}
  - {name: heavy machine gun, aliases: [HMG], ranges: [20, 40, 60], dice: 4, penetration: 4}
  - {name: submachine gun, aliases: [SMG], ranges: [6, 12, 18], dice: 3, penetration: 1}
  - {name: pistol, ranges: [3, 6, 9], dice: 1, penetration: 1}

covers:
  - {name: open, protection: 0, protects: []}
  - {name: hedge, protection: 0, protects: [abdomen, hip, thigh, leg, foot]}
  # The source gives trees protection 1.
  - {name: trees, protection: 1, protects: [chest, abdomen, hip, thigh, leg, foot]}
  - {name: wall, protection: 3, protects: [abdomen, hip, thigh, leg, foot]}
  - {name: building, protection: 2, protects: [chest, abdomen, hip, thigh, leg, foot]}
  - {name: foxhole, protection: 5, protects: [hand, chest, abdomen, hip, thigh, leg, foot]}
