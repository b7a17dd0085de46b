# A Combat Cards scenario of our own. To describe your own table and armies, edit a copy.
#
#   board        a row a line:  . open   w woods   ^ hill   h house   f factory   x obstacle
#   points       each army's size before its army type is paid for (36 by default)
#   objectives   squares that score objective_points (3 by default) at the turn limit
#   first        blue or red; without it, a coin decides
#   amendments   those of scouts, big_guns, house_to_house and cavalry that it turns on
#
# An army has an army_type, its units, and the points that it has already lost (0 by default).
# A square is [column, row], from 0 at the top left. A unit may also be shaken, dug_in or
# concealed, as in `shaken: true`. With `reserve: true` it waits for the adjustment `UNIT arrives`.

name: Hill Farm
description: Two equal companies race for a farm between two hills.
board: |
  ....ww.........
  ....w...^^..w..
  ........^^..w..
  ..w..x.........
  ..w..x.h.......
  .......h.x..w..
  .........x..w..
  ..w..^^........
  ..w..^^...w....
  .........ww....
objectives: [[7, 4], [7, 5], [8, 2], [6, 7]]
blue:
  army_type: professional
  units:
    - {name: A, kind: Command, square: [1, 4], facing: east}
    - {name: B, kind: Infantry, square: [2, 2], facing: east}
    - {name: C, kind: Infantry, square: [2, 3], facing: east}
    - {name: D, kind: Infantry, square: [2, 4], facing: east}
    - {name: E, kind: Infantry, square: [2, 7], facing: east}
    - {name: F, kind: Heavy Weapon, square: [2, 5], facing: east}
    - {name: G, kind: Mechanized, square: [1, 1], facing: east}
    - {name: H, kind: Mechanized, square: [1, 8], facing: east}
    - {name: I, kind: Armored, square: [1, 6], facing: east}
    - {name: J, kind: Armored, square: [1, 2], facing: east}
    - {name: K, kind: Fire Support, square: [0, 3], facing: east}
red:
  army_type: professional
  units:
    - {name: P, kind: Command, square: [13, 5], facing: west}
    - {name: Q, kind: Infantry, square: [12, 7], facing: west}
    - {name: R, kind: Infantry, square: [12, 6], facing: west}
    - {name: S, kind: Infantry, square: [12, 5], facing: west}
    - {name: T, kind: Infantry, square: [12, 2], facing: west}
    - {name: U, kind: Heavy Weapon, square: [12, 4], facing: west}
    - {name: V, kind: Mechanized, square: [13, 8], facing: west}
    - {name: W, kind: Mechanized, square: [13, 1], facing: west}
    - {name: X, kind: Armored, square: [13, 3], facing: west}
    - {name: Y, kind: Armored, square: [13, 7], facing: west}
    - {name: Z, kind: Fire Support, square: [14, 6], facing: west}
