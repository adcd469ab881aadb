"""The verbs of table talk: each action, and the ways to say it, written as in `vocabulary.py`."""

WEAPONS = ("ssm", "torpedo", "bomb", "asw", "guns", "cruise")

ACTIONS = {
    "move": "move movement go goes sail steam proceed advance transit travel run sprint dash head"
    " retreat retire withdraw fall_back pull_back relocate reposition shift continue carry_on"
    " sortie mv mov moved creep sneak slip race rush hurry push press_on edge swing drift motor"
    " maneuver manoeuvre redeploy flee_to escape_to flee back_off run_away_to get_under_way"
    " get_underway keep_going set_sail cross come drive charge nudge slide hustle crawl scoot"
    " limp snorkel evade_to break_off_to peel_off_to stand_off_at stand_off_in"
    " plod chug scurry dart bolt steer break_contact_to break_away_to disengage_to"
    " pull reach navigate ends_her_move ends_its_move end_up finish_up"
    " take_up_position take_position make_way make_her_way make_its_way make_their_way"
    " work_her_way work_its_way under_way underway set_off set_out sail_away slink steal glide"
    " ease inch prowl scuttle scamper sidestep step hop jump veer wheel swerve wander roam"
    " trundle lumber plough plow forge barrel storm surge speed_to speed_off hasten duck"
    " dodge_to retrace hightail hightail_it leg_it run_for_it make_a_run_for_it make_a_dash"
    " bug_out clear_the_area clear_out clear_datum get_out get_clear get_away get_moving"
    " get_going break_contact break_off break_away disengage beat_a_retreat make_tracks"
    " double_back turn_back drop_back back_away peel_off peel_away slip_away shuffle displace"
    " march float skirt_to"
    " enter"
    " sidle amble saunter potter pootle toddle tiptoe nip mosey meander"
    " sorties turn_tail suicide_run press_forward put_out_to_sea",
    "chase": "head_for make_for converge_on chase pursue follow trail approach"
    " stalk close_on close_in close_with tail sneak_up_on creep_up_on bear_down_on home_in_on"
    " make_a_beeline bear_down run_down",
    "join": "join rejoin join_up rendezvous link_up meet catch_up",
    "close": "close",
    "hold": "hold stay remain wait halt stop sit idle loiter stand_by stand_fast stand_pat"
    " stay_put stationary pass skip do_nothing does_nothing sit_tight hold_station lie_in_wait"
    " lies_in_wait lay_low lie_low lurk anchor stand_down in_reserve held_back hold_back"
    " stay_on_station remain_on_station stay_behind remain_behind stay_down stay_docked"
    " remain_docked grounded where_it_is where_she_is where_they_are from_where_it_is"
    " in_place from_where_she_is from_where_they_are"
    " sit_still sit_out sit_this_one_out sit_it_out hang_back hang_tight hang_around linger"
    " heave_to heaves_to lie_doggo lie_still lie_quiet play_dead bide_her_time bide_its_time"
    " bide_their_time bide_my_time keep_station keep_position maintain_position keep_still"
    " stay_still stand_still stay_quiet stay_hidden remain_hidden stay_ashore stay_moored"
    " stay_tied_up stay_alongside take_no_action hold_steady hold_off go_nowhere going_nowhere"
    " unmoved inactive sits_on_her_hands sit_on_my_hands take_the_day_off"
    " withheld",
    "same": "same ditto likewise follow_suit",
    "course": "course set_course destination bound",
    "patrol": "patrol station take_station on_station picket circle orbit",
    "attack": "attack strike fire shoot engage hit raid open_fire air_strike airstrike air_raid"
    " alpha_strike salvo sink prosecute finish_off kill destroy pound hammer blast plaster nail"
    " lob loose unleash unload_on let_fly full_salvo volley barrage shot attacked att open_up_on"
    " finish_her_off finish_it_off finish_them_off take_her_out take_it_out"
    " let_her_have_it let_them_have_it let_it_have_it have_a_go has_a_go take_a_shot take_a_crack"
    " take_out gang_up_on broadside unload_everything assault concentrate combine_fire combine_on"
    " combine_against"
    " have_a_crack has_a_crack have_a_pop take_a_pop take_a_swing take_a_poke have_at team_up_on"
    " team_up_against pile_on pile_into lay_into tear_into pounce ambush clobber smash batter"
    " pummel whack swat zap smack slam maul savage blitz hurl fling volleys ripple ripple_fire"
    " empty let_loose let_rip cut_loose open_up_at work_over take_aim take_down knock_out"
    " neutralize neutralise crater flatten wreck attack_run strike_mission attack_mission"
    " try_their_luck try_her_luck try_its_luck"
    " chuck toss sling wallop thump thrash drubbing"
    " have_a_bash has_a_bash"
    " full_alpha_strike full_strike all_out_attack all_out_strike",
    "ssm": "ssm missile asm harpoon anti_ship_missile anti_ship exocet tasm sandbox"
    " surface_to_surface air_to_surface shipwreck sunburn styx kitchen kingfish sea_eagle"
    " combine_ssm combine_missile"
    " missile_spread vampire missile_battery missile_launcher launcher kormoran otomat penguin"
    " gabriel"
    " birds_away",
    "torpedo": "torpedo torp torpedoed fish torpedo_spread torpedo_tube full_spread eel tinfish",
    "bomb": "bomb drop_bombs bombing_run bomb_run bombed iron_bomb"
    " dive_bomb carpet_bomb bomb_load bombload dumb_bomb",
    "asw": "asw depth_charge anti_submarine anti_sub asroc",
    "guns": "gun gunnery gunfire shell bombard close_combat"
    " deck_gun main_gun main_battery cannon naval_gunfire gun_duel"
    " gun_battle gun_action",
    "cruise": "cruise cruise_missile cm tomahawk tlam alcm slcm",
    "recon": "recon reconnaissance reconnoitre reconnoiter recce scout recons surveillance"
    " asw_patrol asw_search"
    " recon_sweep recon_patrol search_mission snoop survey maritime_patrol",
    "search": "search look scan keep_an_eye keep_watch"
    " comb scour keep_a_lookout have_a_look take_a_look sniff_around"
    " nose nose_around nose_about poke_around poke_about peek gander shufti look_see look_around",
    "hunt": "hunt go_after goes_after go_get go_for go_hunting hunt_down sub_hunt",
    "cover": "cover protect guard defend",
    "detect": "detect detection find locate spot mark",
    "interception": "intercept interception fighter_sweep intercept_patrol",
    "coordination": "coordination coordinate coord tactical_coordination tac_coord taccord"
    " tac_coordination tactical_coord tc"
    " tac_co_ord co_ord co_ordination tactical_co_ordination tacco tac_cord"
    " coordinate_attacks coordinate_strikes",
    "shadow": "shadow",
    "mine": "mine lay_mine drop_mine minelaying minefield seamine",
    "cap": "cap combat_air_patrol air_cover fighter_cover barcap"
    " air_defense air_defence air_patrol",
    "form": "form become create organize organise combine merge assemble group_up"
    " form_up band_together constitute establish consolidate make_up"
    " lump lump_together bundle gather"
    " formed",
    "disband": "disband dissolve break_up",
    "replenish": "replenish replenishment resupply unrep",
    "refuel": "refuel",
    "rearm": "rearm reload",
    "land": "land rebase transfer ferry recover",
    "return": "return rtb come_home come_back go_home head_home fly_home"
    " return_home go_back_home back_home get_home",
    "dock": "dock enter_port put_in_at put_into_port tie_up moor berth",
    "undock": "undock leave_port put_to_sea cast_off weigh_anchor"
    " slip_her_moorings slip_its_moorings slip_moorings slip_her_lines leave_harbor"
    " leave_harbour leave_the_dock leave_dock",
    "unload": "unload offload",
    "dive": "dive go_deep goes_deep deep_mode",
    "rise": "rise go_shallow goes_shallow",
    "sweep": "sweep minesweep sweep_mine clear_mine",
    "airsweep": "airsweep",
    "place": "place deploy set_up setup start reinforce arrive"
    " begin_the_game start_the_game begin_in begin_at start_out start_off"
    " placed deployed free_set_up under_free_set_up free_setup under_free_setup"
    " begin_life start_life",
    "marines": "marine invade amphibious_assault amphibious_landing",
    "drop": "drop paratroop paratrooper parachute paradrop airdrop drop_paratroop drop_parachute"
    " drop_paratrooper para",
    "satellite": "satellite",
    "commandos": "commando",
    "activate": "activate activation detach split_off activated",
    "segment": "segment action_segment seg",
}
