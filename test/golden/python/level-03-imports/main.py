import app.text
import app.web.text as web_text
import app.web.views
from app import json

app.text.slug("a")
web_text.slug("b")
app.web.views.show("c")
app.web.mount()
json.dumps("d")
