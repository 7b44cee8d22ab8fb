@yield('show')
