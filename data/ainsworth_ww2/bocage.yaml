# A scenario for Mark Ainsworth's WW2 card game. The game comes with no cards and no target:
# every name and number here is a stand-in that we made up. To make your own, edit a copy.
#
# The first side whose placed cards have attacks that add up to the target wins.
# Every card has a name of its own within its side, and may have copies (1 by default).
# It may also have a note, which is printed on it and has no effect on play.
#   a combat card     has an attack and three defence numbers, which may repeat
#   a command card    has a command: the number of draws that it gives
# To call the sides something else, add lines such as "axis_name: German" and "allies_name: Soviet".

name: Bocage
description: >-
  Normandy, 1944. A few heavy Axis units hold the hedgerows against steadier Allied ones with
  better commands. Our own scenario, not the game author's.
target: 28

axis:
  - {name: Ost Battalion, attack: 1, defence: [1, 2, 3], copies: 3}
  - {name: Grenadiers, attack: 2, defence: [1, 2, 2], copies: 3}
  - {name: MG 42 Team, attack: 2, defence: [2, 3, 4], copies: 2}
  - {name: Paratroopers, attack: 3, defence: [2, 3, 3], copies: 3}
  - {name: Nebelwerfer, attack: 3, defence: [1, 2, 4], copies: 3}
  - {name: Pak 40, attack: 4, defence: [1, 3, 3], copies: 2}
  - {name: StuG III, attack: 4, defence: [3, 4, 5], copies: 3}
  - {name: Flak 88, attack: 5, defence: [1, 1, 2], copies: 2}
  - {name: Panther, attack: 5, defence: [3, 4, 6], copies: 2}
  - {name: Tiger, attack: 6, defence: [4, 5, 6]}
  - {name: Hold Fast, command: 3, copies: 3}
  - {name: Ambush, command: 4, copies: 3}
  - {name: Counterattack, command: 5, copies: 2}

allies:
  - {name: Scout Car, attack: 1, defence: [1, 2, 2], copies: 3}
  - {name: Rifle Platoon, attack: 2, defence: [1, 2, 3], copies: 5}
  - {name: Mortar Section, attack: 3, defence: [2, 2, 3], copies: 3}
  - {name: Rangers, attack: 3, defence: [2, 3, 4], copies: 3}
  - {name: Sherman, attack: 4, defence: [3, 4, 5], copies: 5}
  - {name: Firefly, attack: 5, defence: [3, 4, 4], copies: 2}
  - {name: Field Battery, attack: 5, defence: [1, 1, 2]}
  - {name: Typhoon, attack: 6, defence: [2, 3, 5], copies: 2}
  - {name: Probe, command: 3, copies: 2}
  - {name: Advance, command: 5, copies: 4}
  - {name: Breakout, command: 7, copies: 2}
