"""The planner's judgement, as numbers. They are estimates that no rule gives."""

# What a unit is worth
DAMAGE = 0.4  # the share of its worth that goes when it is damaged
POWER = 0.5  # a side's power to fight, against all the points at stake
MENACE = 0.5  # the share of the harm that an enemy could soon do which adds to its worth
LEAST = 0.01  # the smallest gain that is worth an order, against the worth of an average unit

# The enemy's reply
CAUTION = 0.5  # the share of the possible harm that is expected, as he has other targets too
ACTED = 0.6  # how much an enemy counts who has had his move in this turn
UNSEEN = 0.35  # the chance that an undetected stack is found in time to be attacked

# Jobs
HUNT = 1.0  # being in range of a target, against the gain of one attack on it
RAID = 2.0  # the same for a base, which can be bombed on every turn
FADE = 0.5  # how fast a target's appeal falls with each turn that it takes to reach
ESCORT = 0.1  # being with a stack, against its worth
HASTE = 0.05  # the share of its points that a convoy loses for each more turn at sea

# Aircraft
REST = 0.8  # a second strike on a stack, against the first
AIRLOSS = 1.0  # a lost step, against its share of the unit's worth
CAP = 0.4  # the share of the harm from the air that the first fighter on CAP prevents
CROWD = 0.5  # how much attackers get in each other's way
SEE = 1.0  # finding an enemy, against what can then be done to it
BLIND = 0.6  # the share of the harm that is prevented by intercepting the enemy's scouts
COORD = 0.1  # what one unit on Tactical Coordination adds to the attacks in its zone
SUPPORT = 0.1  # a `+1` that is kept for later, against the best attack in its zone
MINE = 0.1  # one mine, against the worth of a ship that must pass it
