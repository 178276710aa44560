from django.urls import path

from avatars.expertise.flesh import api
from avatars.expertise.flesh.views import cases, findings, single

urlpatterns = [
    path("avatars/<uuid:avatar_id>/cases", cases.cases, name="cases"),
    path("avatars/<uuid:avatar_id>/cases/new", single.new, name="case-new"),
    path("avatars/<uuid:avatar_id>/cases/records", single.records, name="case-records"),
    path("avatars/<uuid:avatar_id>/cases/authors", cases.authors, name="case-authors"),
    path("avatars/<uuid:avatar_id>/cases/export", cases.export, name="case-export"),
    path("avatars/<uuid:avatar_id>/cases/uploads", cases.uploads, name="case-uploads"),
    path("avatars/<uuid:avatar_id>/cases/uploads/<uuid:upload_id>/undo", cases.undo, name="case-undo"),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>", single.case, name="case"),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>/set-aside", single.set_aside, name="case-set-aside"),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>/bring-back", single.bring_back, name="case-bring-back"),
    path("avatars/<uuid:avatar_id>/findings", findings.findings, name="findings"),
    path("avatars/<uuid:avatar_id>/findings/edit", findings.finding, name="finding"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/cases", api.AvatarCases.as_view()),
    path("avatars/<uuid:avatar_id>/cases/records", api.CaseRecords.as_view()),
    path("avatars/<uuid:avatar_id>/cases/authors", api.CaseAuthors.as_view()),
    path("avatars/<uuid:avatar_id>/cases/export", api.CaseExport.as_view()),
    path("avatars/<uuid:avatar_id>/cases/uploads", api.CaseUploads.as_view()),
    path("avatars/<uuid:avatar_id>/cases/uploads/<uuid:upload_id>/undo", api.CaseUploadUndo.as_view()),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>", api.CaseDetail.as_view()),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>/set-aside", api.CaseSetAside.as_view()),
    path("avatars/<uuid:avatar_id>/cases/<int:case_id>/bring-back", api.CaseBringBack.as_view()),
    path("avatars/<uuid:avatar_id>/findings", api.AvatarFindings.as_view()),
]
