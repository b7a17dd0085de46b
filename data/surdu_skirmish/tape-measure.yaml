# A scenario for Surdu's skirmish on your own table. The source has none: ALL OF IT IS OUR STAND-IN.
# It has no places, so you measure each distance and name the cover. To make your own, edit a copy.
#
#   turn_limit  optional: without it, you play until one side is out or you stop
#   modifiers   optional: those of the tables that apply to all fire, such as [night]
#   forces      two; their names are the seats
#   player      optional: who commands the half squad, shown when it acts
#   quality     green, regular (the default) or elite
#   reserve     optional: with true, it stays off the table until the adjustment "NAME arrives"
#   figures     each a weapon from the tables, or {weapon: ..., name: ..., endurance: ...}

name: Tape Measure
description: Two equal squads meet on a real table.

forces:
  - name: allies
    half_squads:
      - {name: Able, player: sergeant, figures: [SMG, rifle, rifle, rifle, rifle]}
      - {name: Baker, player: corporal, figures: [LMG, rifle, rifle, rifle]}
  - name: axis
    half_squads:
      - {name: Anton, figures: [SMG, rifle, rifle, rifle, rifle]}
      - {name: Bruno, figures: [LMG, rifle, rifle, rifle]}
