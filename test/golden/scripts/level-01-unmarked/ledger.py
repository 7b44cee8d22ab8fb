def close_day():
    pass
