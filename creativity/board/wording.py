from django.utils.translation import pgettext_lazy

from creativity.shapes import Kind

# Each is read between its subject and its object.
KINDS = {
    Kind.CAUSES: pgettext_lazy("relation", "causes"),
    Kind.PREVENTS: pgettext_lazy("relation", "prevents"),
    Kind.PART_OF: pgettext_lazy("relation", "is part of"),
    Kind.USED_FOR: pgettext_lazy("relation", "is used for"),
    Kind.NEEDS: pgettext_lazy("relation", "needs"),
    Kind.SIGNALS: pgettext_lazy("relation", "signals"),
    Kind.CONTROLS: pgettext_lazy("relation", "controls"),
    Kind.CARRIES: pgettext_lazy("relation", "carries"),
    Kind.IS_A: pgettext_lazy("relation", "is a kind of"),
}
