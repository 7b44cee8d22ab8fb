from secrets import token_hex

KEY = token_hex()
