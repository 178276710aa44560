from avatars.expertise.bone import urls as bone
from avatars.expertise.consulting import urls as consulting
from avatars.expertise.flesh import urls as flesh
from avatars.expertise.training import urls as training

app_name = "expertise"

urlpatterns = [*bone.urlpatterns, *flesh.urlpatterns, *training.urlpatterns, *consulting.urlpatterns]

api_urlpatterns = [
    *bone.api_urlpatterns,
    *flesh.api_urlpatterns,
    *training.api_urlpatterns,
    *consulting.api_urlpatterns,
]
