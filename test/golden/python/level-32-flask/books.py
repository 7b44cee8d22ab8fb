from flask import Blueprint, redirect, url_for
from flask_login import login_required

bp = Blueprint("books", __name__, url_prefix="/books")


@bp.get("/")
def index(): ...


@bp.route("/<int:id>", methods=["PUT", "DELETE"])
@login_required
def change(id):
    return redirect(url_for("users.index"))
