package units

func Convert() {}
