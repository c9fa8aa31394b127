"""The players' own accounts of their battles.

To show them, `tales(draft)` returns every `Tale`, and `pictures(draft)` the pictures that those
name. An event that holds an author's words must drop them in `for_the_log`, or no erasure would
find them.
"""

from rules.story.model import Picture
from rules.story.reading import ListStories, ReadStory, Tale, pictures, tales
from rules.story.telling import AskForStory, RemoveStory, TellStory

__all__ = [
    "AskForStory", "ListStories", "Picture", "ReadStory", "RemoveStory", "Tale", "TellStory",
    "pictures", "tales",
]  # fmt: skip
