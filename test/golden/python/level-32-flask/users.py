from flask import Blueprint
from flask.views import MethodView

bp = Blueprint("users", __name__, url_prefix="/users")


@bp.before_request
def load_user(): ...


@bp.route("/")
def index(): ...


class Profile(MethodView):
    def get(self, name): ...


bp.add_url_rule("/<name>", view_func=Profile.as_view("profile"))
