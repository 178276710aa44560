from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from brainhub.tenants.access import ActorRequest
from knowledge.beliefs.selectors.beliefs import domain_paths
from knowledge.beliefs.services.verifying import JUDGES


def show(request: ActorRequest, template: str, **context: Any) -> HttpResponse:
    common = {"can_judge": request.actor.can(*JUDGES), "domains": domain_paths}
    return render(request, f"beliefs/{template}.html", common | context)
