"""Made-up requests and responses for the main routes, by operation id. A test holds them to the schema."""

from typing import Any

AVATAR = "3f2b8c1e-6d4a-4e7b-9c15-a80d52e7f641"
DOCUMENT = "b7e1d9a4-2c58-4f03-8a6e-1d94c3b07f52"
COLLECTION = "5c90e7f3-81ab-4d26-b4f8-7e3a6c1d0b95"
CONVERSATION = "e4a67b20-9f1c-4385-a7d2-60c8f5b13e79"
ANSWER = "91d3f5c8-47e0-4b69-8e2a-c5b7a04d6f13"
INSIGHT = "28c6a0e9-d3b7-41f5-96c4-fa1e8d725b30"
JOB = "7a5e2d16-b08f-4c93-85b1-3d6f9e4c2a87"
OTHER = "d0f84b73-5a92-4e1d-bc67-82e9a1f3c504"
NOW = "2026-03-02T09:30:00Z"
TEXT = "Oil the chain every 200 km, and after each ride in the rain."


def _page(item: dict[str, Any]) -> dict[str, Any]:
    return {"results": [item], "next": None}


_NEW_AVATAR = {"name": "Bicycle mechanic", "domain": "repair/bicycles", "mission": "Help riders with small repairs."}
_BOUNDARY = {"topic": "Prices", "examples": ["What does a service cost?"], "reply": "Please ask at the counter."}
_AVATAR: dict[str, Any] = _NEW_AVATAR | {
    "id": AVATAR,
    "picture": None,
    "public_url": None,
    "collection": COLLECTION,
    "collections": [],
    "boundaries": [],
    "entropy": 0.5,
    "created_at": NOW,
}
_NEW_DOCUMENT = {"title": "Chain care", "text": TEXT, "source": "Workshop manual"}
_QUEUED: dict[str, Any] = {
    "id": DOCUMENT,
    "title": "Chain care",
    "status": "queued",
    "error": None,
    "progress": 0,
    "source": "Workshop manual",
    "warnings": [],
    "collection": COLLECTION,
    "created_at": NOW,
}
_READY = _QUEUED | {"status": "ready", "progress": 1}
_PASSAGE = {"document_id": DOCUMENT, "title": "Chain care", "page": None}
_QUESTION = {"question": "How often should I oil the chain?", "user": "customer-17"}
_ANSWER = {
    "id": ANSWER,
    "conversation": CONVERSATION,
    "avatar": AVATAR,
    "role": "avatar",
    "status": "answered",
    "text": f"{TEXT} [1]",
    "confidence": 0.9,
    "citations": [_PASSAGE | {"quote": TEXT, "start": 0, "end": len(TEXT)}],
    "beliefs": [],
    "options": [],
    "findings": [],
    "used": [],
    "trace": [],
    "created_at": NOW,
}
_FEEDBACK = {"helpful": False, "correction": "Every 100 km on gravel.", "user": "customer-17"}
_SKILL = {"name": "Squealing brakes", "examples": ["My brakes squeal."], "response": "Clean the rims and the pads."}
_INSIGHT = {
    "id": INSIGHT,
    "layer": "L2",
    "name": "Squealing brakes",
    "status": "active",
    "text": "Clean the rims and the pads.",
    "version": 1,
    "scope": "domain",
    "origin": AVATAR,
    "expires_at": None,
    "created_at": NOW,
}
_HELD = _INSIGHT | {
    "in_use": True,
    "own": True,
    "success_rate": None,
    "verifications": 0,
    "proficiency": 0.5,
    "strength": 1,
    "shared": False,
    "lacks": [],
}
_TRANSFER: dict[str, Any] = {
    "id": OTHER,
    "status": "on_trial",
    "reasons": [],
    "insight": INSIGHT,
    "to": AVATAR,
    "flow": "transfer",
    "layer": "L2",
    "sender": None,
    "name": "Squealing brakes",
    "after": "Clean the rims and the pads.",
}
_FACT = {"question": "Pressure of a touring tyre", "value": "5 bar"}
_BELIEF = _FACT | {
    "id": OTHER,
    "domain": "repair/bicycles",
    "values": ["5 bar"],
    "confidence": 0.93,
    "status": "held",
    "verified": False,
    "several": False,
    "judgement": False,
}
_SOURCE = {
    "id": OTHER,
    "name": "Workshop manual",
    "authority": {"repair/bicycles": 0.8},
    "domains": [],
    "created_at": NOW,
}
_RULES = {"text": "IF skipping AND stretch >= 0.75 THEN conclusion = worn_chain"}
_FINDINGS = {"skipping": True, "stretch": 0.9}
_OPINION = {
    "status": "answered",
    "conclusion": "worn_chain",
    "ranking": [{"conclusion": "worn_chain", "probability": 1}],
    "derivation": [],
    "ask_next": None,
    "question": None,
    "outcomes": [],
    "held": [],
    "red_flag": None,
    "findings": _FINDINGS,
    "ignored": [],
    "similar": [],
    "version": None,
    "consultation": OTHER,
}
_SAID = {"speaker": "customer-17", "text": "I ride a tandem to work.", "at": NOW}
_TEAM = {"name": "Workshop", "pattern": "route", "members": [AVATAR, OTHER]}
_STARTED = {"job": JOB}

REQUESTS: dict[str, Any] = {
    "postAvatars": _NEW_AVATAR,
    "patchAvatarDetail": {"boundaries": [_BOUNDARY]},
    "postDocuments": _NEW_DOCUMENT,
    "postDocumentBatch": {"documents": [_NEW_DOCUMENT]},
    "postSearch": {"query": "oil the chain", "k": 3},
    "postAsk": _QUESTION,
    "postAskStream": _QUESTION,
    "postAnswerFeedback": _FEEDBACK,
    "postAvatarSkills": _SKILL | {"scope": "domain"},
    "postBrainFlows": {"flow": "transfer", "avatar": AVATAR},
    "postTransfers": {"insight": INSIGHT, "to": AVATAR},
    "postTransferRollback": {"reason": "It does not hold for disc brakes."},
    "postClaimImport": {"domain": "repair/bicycles", "file": "source,question,value\nManual,Spokes of a wheel,36\n"},
    "postBeliefVerify": {"domain": "repair/bicycles", "facts": [_FACT]},
    "putAvatarRules": _RULES,
    "postAvatarCases": {"file": "skipping,stretch,conclusion\nyes,0.9,worn_chain\n"},
    "postConsult": {"findings": _FINDINGS},
    "postMemories": {"messages": [_SAID | {"id": "message-1"}]},
    "postMemorySearch": {"query": "What do they ride?", "k": 3},
    "postTeams": _TEAM,
    "postTeamAsk": _QUESTION,
    "postAnalogies": {
        "a": {"name": "Plumbing", "text": "The pump causes flow.", "concepts": ["pump", "flow"]},
        "b": {"name": "Circuits", "text": "The battery causes current.", "concepts": ["battery", "current"]},
    },
    "postAvatarIdeas": {"problem": "How can a chain stay clean in winter?"},
}

RESPONSES: dict[tuple[str, int], Any] = {
    ("getJobDetail", 200): {"id": JOB, "kind": "claims.import", "status": "running", "error": None, "created_at": NOW},
    ("postAvatars", 201): _AVATAR,
    ("patchAvatarDetail", 200): _AVATAR | {"boundaries": [_BOUNDARY]},
    ("postDocuments", 202): _QUEUED,
    ("postDocumentBatch", 202): {"results": [_QUEUED]},
    ("getDocuments", 200): _page(_READY),
    ("getDocumentDetail", 200): _READY,
    ("getDocumentText", 200): {"text": TEXT},
    ("postSearch", 200): {"results": [_PASSAGE | {"text": TEXT, "headings": [], "score": 0.8}]},
    ("postAsk", 200): _ANSWER,
    ("getMessages", 200): _page(_ANSWER),
    ("postAnswerFeedback", 201): _FEEDBACK | {"id": OTHER, "answer": ANSWER, "by_expert": False, "created_at": NOW},
    ("postAvatarSkills", 201): _HELD | _SKILL | {"counter_examples": [], "needs": []},
    ("getAvatarInsights", 200): _page(_HELD),
    ("getBrainInsights", 200): _page(_INSIGHT | {"domain": "repair/bicycles"}),
    ("postBrainFlows", 202): _STARTED,
    ("postTransfers", 201): _TRANSFER,
    ("getTransfers", 200): _page(_TRANSFER),
    ("postTransferRollback", 200): _TRANSFER | {"status": "rolled_back"},
    ("postClaimImport", 202): _STARTED,
    ("postBeliefVerify", 202): _STARTED,
    ("getBeliefs", 200): _page(_BELIEF),
    ("getSources", 200): _page(_SOURCE),
    ("putAvatarRules", 200): _RULES | _STARTED | {"rule_count": 1, "warnings": [], "revision": "9b1f04c7"},
    ("postAvatarCases", 202): _STARTED,
    ("postConsult", 200): _OPINION,
    ("postMemories", 202): _STARTED,
    ("postMemorySearch", 200): {"results": [_SAID | {"message_ids": ["message-1"]}]},
    ("postTeams", 201): _TEAM | {"id": COLLECTION, "agents": [], "created_at": NOW},
    ("postTeamAsk", 200): _ANSWER,
    ("postAnalogies", 200): {
        "pairs": [{"a": "pump", "b": "battery", "score": 0.7}, {"a": "flow", "b": "current", "score": 0.8}],
        **dict.fromkeys(("collision", "structural", "functional", "abstract"), 0.6),
    },
    ("postAvatarIdeas", 202): _STARTED | {"run": OTHER},
}
