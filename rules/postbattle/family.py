"""What the post-battle sequence adds to a campaign."""

from rules.core import Family
from rules.postbattle import captives, edited_experience, sequence, trade, views
from rules.postbattle.house_rules import ExperienceRules
from rules.warband import before_joining, before_retiring, renamed, roster_changed
from rules.warband.hiring import experience_edited

FAMILY = Family(
    waiting=views.waiting,
    house_rules=[ExperienceRules],
    listeners=[
        before_joining.calls(trade.hire_veterans),
        experience_edited.calls(edited_experience.offer_advances),
        roster_changed.calls(sequence.drop_questions_about_the_gone),
        renamed.calls(captives.rename_the_captor),
        before_retiring.calls(sequence.drop_everything),
        before_retiring.calls(captives.free_their_captives),
    ],
)
