# A scenario for Surdu's skirmish. The source has none: ALL OF IT IS OUR STAND-IN.
# To make your own, edit a copy.
#
#   move        how many inches a half squad may move in one activation
#   modifiers   optional: those of the tables that apply to all fire, such as [night]
#   places      each with a cover from the tables, or none
#   distances   a pair that is not listed can neither see nor reach each other; with
#               "sight: false", a half squad can move between the two, but not fire
#   forces      two; their names are the seats
#   quality     green, regular (the default) or elite
#   reserve     optional: with true, it stays off the table until the adjustment "NAME arrives"
#   figures     each a weapon from the tables, or {weapon: ..., name: ..., endurance: ...}

name: Orchard Farm
description: Two equal squads meet across a farm.
turn_limit: 8
move: 12

places:
  - {name: West Wood, cover: trees}
  - {name: Lane, cover: hedge}
  - {name: Barn, cover: building}
  - {name: Yard}
  - {name: Farmhouse, cover: building}
  - {name: Paddock, cover: hedge}
  - {name: Orchard, cover: trees}

distances:
  - {between: [West Wood, Lane], inches: 8}
  - {between: [West Wood, Barn], inches: 10}
  - {between: [West Wood, Yard], inches: 16}
  - {between: [West Wood, Paddock], inches: 26}
  - {between: [West Wood, Orchard], inches: 32}
  - {between: [Lane, Barn], inches: 9}
  - {between: [Lane, Yard], inches: 11}
  - {between: [Lane, Farmhouse], inches: 17}
  - {between: [Lane, Paddock], inches: 22}
  - {between: [Lane, Orchard], inches: 26}
  - {between: [Barn, Yard], inches: 7}
  - {between: [Barn, Farmhouse], inches: 14}
  - {between: [Barn, Paddock], inches: 17}
  - {between: [Yard, Farmhouse], inches: 7}
  - {between: [Yard, Paddock], inches: 11}
  - {between: [Yard, Orchard], inches: 16}
  - {between: [Farmhouse, Paddock], inches: 9}
  - {between: [Farmhouse, Orchard], inches: 10}
  - {between: [Paddock, Orchard], inches: 8}

forces:
  - name: allies
    half_squads:
      - {name: Able, place: West Wood, figures: [submachine gun, rifle, rifle, rifle, rifle]}
      - {name: Baker, place: Lane, figures: [light machine gun, rifle, rifle, rifle]}
  - name: axis
    half_squads:
      - {name: Anton, place: Orchard, figures: [submachine gun, rifle, rifle, rifle, rifle]}
      - {name: Bruno, place: Paddock, figures: [light machine gun, rifle, rifle, rifle]}
