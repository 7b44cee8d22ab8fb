MIDDLEWARE = ["shop.printer.Printer", "shop.printer.Missing", "django.printer.Decoy"]
HOOK = "shop.printer.Base.reset"
SCRIPT = "shop.printer:main"
URLS = "shop.visitor"
FILES = ["printer.py", "shop.example.com", "see shop.printer.Decoy"]
