"""One offer: examine, decide, store, emit. Uploads, transfers and empowerment all come through here."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from brainhub.brain.minds import policy_get, revise
from brainhub.brain.models import Holding, Insight, Layer, Mind, Policy, Scope, Transfer
from brainhub.brain.records import insight_tracks
from brainhub.brain.scopes import reaches
from brainhub.brain.sharing import gate
from brainhub.brain.sharing.copies import Parcel
from brainhub.brain.sharing.examiner import Examiner
from brainhub.brain.sharing.trust import quarantine_check, trust_of
from brainhub.brain.sharing.withdrawal import transfer_emit, transfer_end
from brainhub.brain.texts import text_key
from brainhub.tenants.actors import Actor


def grounds_of(source: Holding, *circumstances: object) -> str:
    """Changes when a decision should be made again. One that let a lesson in depends on the lesson alone."""
    return text_key(repr((source.version_id, source.changed_at.isoformat(), *circumstances)))


@dataclass
class Desk:
    """Decides one batch of offers to one receiver, inside `changing()`."""

    receiver: Mind
    actor: Actor | None = None
    policy: Policy = field(default_factory=policy_get)
    _trust: dict[UUID, float] = field(default_factory=dict)

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.receiver)

    def offer(self, parcel: Parcel, *, requested: bool = False, approved: bool = False, grounds: str = "") -> Transfer:
        """`grounds` is stored with any decision that does not let the lesson in."""
        source = parcel.source
        transfer = self._open_offer(source)
        earlier = (transfer.status, transfer.version_id)
        transfer.requested |= requested
        findings = self._examine(parcel, transfer)
        status = gate.verdict(findings)

        if transfer.holding and transfer.holding.version_id == source.version_id:
            return self._look_again(parcel, transfer, findings)
        if transfer.holding and status == Transfer.Status.REFUSED:
            # Its old version is outdated, and the new one may not come in.
            transfer_end(transfer, Transfer.Ending.WITHDRAWN, actor=self.actor)
            transfer = self._open_offer(source)
        if status != Transfer.Status.REFUSED and (wait := self._wait(approved)):
            findings, status = [*findings, gate.finding("flow", wait, True)], Transfer.Status.PENDING

        transfer.status, transfer.findings, transfer.version, transfer.grounds = (
            status,
            findings,
            source.version,
            grounds,
        )
        if changed := earlier != (status, source.version_id):
            transfer.decided_at, transfer.before = timezone.now(), self.examiner.says_now(parcel.lesson)
        if status in Transfer.IN_FORCE:
            self._let_in(parcel, transfer)
        transfer.save()
        if changed:
            transfer_emit(transfer, actor=self.actor, failed=[each["code"] for each in findings if not each["passed"]])
            if self.receiver.is_brain:
                quarantine_check(source.insight.origin_id, self.policy)
        return transfer

    def _open_offer(self, source: Holding) -> Transfer:
        if self.receiver.is_brain:
            flow = Transfer.Flow.UPLOAD
        else:
            flow = Transfer.Flow.EMPOWER if source.insight.origin.is_brain else Transfer.Flow.TRANSFER
        match = {"receiver": self.receiver, "insight": source.insight}
        return Transfer.objects.filter(ended_at=None, **match).first() or Transfer(flow=flow, **match)

    def _wait(self, approved: bool) -> str:
        if self.policy.paused:
            return "paused"
        return "approval" if self.policy.needs_approval and not approved and not self.receiver.is_brain else ""

    def _look_again(self, parcel: Parcel, transfer: Transfer, findings: list[gate.Finding]) -> Transfer:
        """The receiver has this version, but the lesson's examples or its documents or beliefs have changed."""
        if any(each["code"] in ("document", "belief") for each in findings):
            transfer.findings = findings
            transfer.save(update_fields=["findings"])
            transfer_end(transfer, Transfer.Ending.WITHDRAWN, actor=self.actor)
            return transfer
        # New examples that would not pass stay out, and the copy stays as it was.
        transfer.grounds = grounds_of(parcel.source)
        if gate.all_pass(findings) and not self.policy.paused:
            self._let_in(parcel, transfer)
        transfer.save()
        revise([self.receiver.pk])
        return transfer

    def _let_in(self, parcel: Parcel, transfer: Transfer) -> None:
        on_trial = transfer.status == Transfer.Status.ON_TRIAL
        status = Holding.Status.ON_TRIAL if on_trial else Holding.Status.ACTIVE
        repertoire = self.examiner.repertoire
        transfer.holding = parcel.deliver(self.receiver, status=status, holding=transfer.holding)
        transfer.grounds = grounds_of(parcel.source)
        self.examiner.repertoire = repertoire.plus(parcel.lesson)

    def _examine(self, parcel: Parcel, transfer: Transfer) -> list[gate.Finding]:
        insight = parcel.source.insight
        if not insight.is_live or parcel.source.status not in Holding.IN_USE:
            return [gate.finding("layer", "gone", False)]
        if insight.origin_id == self.receiver.pk:
            return [gate.finding("layer", "own", False)]
        if self.receiver.is_brain:
            findings = [gate.finding("layer", "proven", True)]
        else:
            findings = list(gate.layer_test(self._standing(parcel, transfer), self.policy))
        clashes = sorted(self.examiner.clashes(parcel.lesson), key=lambda clash: -clash.score)
        findings.append(gate.conflict_test(clashes, self.policy))
        if findings[-1]["code"] == "skill":
            rival = Insight.objects.get(pk=str(clashes[0].rival_id))
            transfer.rival_id = rival.merged_into_id or rival.pk
        if not self.receiver.is_brain:  # It gives no answers of its own.
            findings.append(gate.replay_test(self.examiner.replay(parcel.lesson)))
        return findings

    def _standing(self, parcel: Parcel, transfer: Transfer) -> gate.Standing:
        insight, lesson, examiner = parcel.source.insight, parcel.lesson, self.examiner
        measured: dict = {}
        if insight.layer == Layer.SKILL:
            measured = {
                "missing_needs": examiner.missing_needs(lesson),
                # Whoever names the receiver, or shares with everyone, has judged its relevance.
                "relevance": 1 if transfer.requested or insight.vouched else examiner.relevance(lesson),
                "proficiency": insight_tracks([insight.pk])[insight.pk].proficiency,
            }
        elif insight.layer == Layer.THOUGHT:
            measured = {"abstraction": lesson.body.get("abstraction", 1), "overlap": examiner.overlap(lesson)}
        elif insight.layer == Layer.PRINCIPLE:
            measured = {"compatible": examiner.compatible(lesson)}
        if insight.origin_id not in self._trust:
            self._trust[insight.origin_id] = 1 if insight.origin.is_brain else trust_of(insight.origin).value
        return gate.Standing(
            layer=insight.layer,
            in_scope=reaches(insight.scope, insight.path, self.receiver.path),
            same_domain=reaches(Scope.DOMAIN, insight.path, self.receiver.path),
            trust=self._trust[insight.origin_id],
            quarantined=insight.origin.quarantined_at is not None,
            **measured,
        )
