"""The planner's judgement, as numbers. They are estimates that no rule gives."""

# What a unit is worth
DAMAGE = 0.4  # the share of its worth that goes when it is damaged
POWER = 0.6  # a side's power to fight, against all the points at stake
THRIFT = 0.4  # the share of its own power that it would spare, as power unused wins nothing
MENACE = 0.5  # the share of the harm that an enemy could soon do which adds to its worth
DECK = 0.5  # the same for a carrier, and the harm that her aircraft could do
SCREEN = 0.4  # the share of the worth of a stack that its Area AA is given
LEAST = 0.01  # the smallest gain that is worth an order, against the worth of an average unit

# The enemy's reply
CAUTION = 0.9  # the share of the possible harm that is expected
BOLD = 0.3  # the part of that which is heeded near the end by a side that is set to lose
LAST_THROW = 0.1  # the same in the last three turns, by any side that is not set to win
GUARD = 12  # how many more times its own losses count near the end, if it need only hold on
PATIENCE = 24  # with so many turns left, it makes no difference who leads
LOOM = 0.3  # the harm that an enemy could do in later turns, against that of his reply
LURE = 0.7  # the share of it that does not count, as far as he could do as much elsewhere
PILE = 0.7  # each further attack on a stack, against the one before
ACTED = 0.6  # how much an enemy counts who has had his move in this turn
UNSEEN = 0.35  # the chance that an undetected stack is found in time to be attacked
SLIPS = 0.7  # the same for one whose marker is about to be removed

# Jobs
HUNT = 1.0  # being in range of a target, against the gain of one attack on it
RAID = 2.0  # the same for a base, which can be bombed on every turn
IN_RANGE = 0.5  # what it adds that a carrier's aircraft can reach their target already
SPOT = 0.8  # the share of what a spotter adds to other forces' missiles that it is credited with
HARD_TO_FIND = 0.6  # the share of its appeal that is left to a target which must first be found
TOO_LATE = 0.1  # the same for one that reaches its goal before it can be caught
FADE = 0.5  # how fast a target's appeal falls with each turn that it takes to reach
ESCORT = 0.1  # being with a stack, against its worth
HAVEN = 2.0  # being in port, against the looming harm that it keeps off
CLOSE = 0.2  # the last move to a target, against any other
MASS = 1.0  # the share of what two stacks would gain by firing as one that is counted
HASTE = 0.05  # the share of its points that a convoy loses for each more turn at sea
NO_SLACK = 0.25  # the share that it risks by having no turn to spare
LATE = 0.8  # the share that it gives up by falling behind

# Aircraft
REST = 0.8  # a second strike on a stack, against the first
CAP = 0.4  # the share of the harm from the air that the first fighter on CAP prevents
CROWD = 0.5  # how much attackers get in each other's way
WARNING = 0.3  # finding an enemy, against the harm that it could soon do
BUSY = 0.8  # the share of its best other target that an attacker gives up for a new one
HELPER = 0.3  # an escort or a jammer, against the strikes of its airfield
ANOTHER = 0.4  # one more aircraft at the same duty, against the one before
BLIND = 0.6  # the share of the harm that is prevented by intercepting the enemy's scouts
COORDINATION = 0.1  # what one unit on Tactical Coordination adds to the attacks in its zone
SUPPORT = 0.1  # a `+1` that is kept for later, against the best attack in its zone
MINE = 0.1  # one mine, against the worth of a ship that must pass it
RESTLESS = 0.4  # the chance that a stack with no goal moves on
