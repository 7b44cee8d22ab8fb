module example.com/app

go 1.22

require example.com/units v1.2.0

replace example.com/units => ./third_party/fork
