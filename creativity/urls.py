from creativity import analogies
from creativity.board import urls as board
from creativity.judging import urls as judging
from creativity.maps import urls as maps
from creativity.runs import urls as runs

app_name = "creativity"

urlpatterns = [*board.urlpatterns, *judging.urlpatterns, *maps.urlpatterns]
api_urlpatterns = [route for part in (analogies, runs, board, judging, maps) for route in part.api_urlpatterns]
