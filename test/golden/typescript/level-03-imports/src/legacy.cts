function format() {}

export = format;
