project('geometry', 'c', default_options: ['c_std=c17', 'warning_level=3', 'werror=true'])

cc = meson.get_compiler('c')
assert(cc.has_argument('-Wshadow') and not cc.has_argument('-Wimaginary-flag'), 'flags are misjudged')
assert(cc.has_function('strdup') and not cc.has_function('imaginary'), 'functions are misjudged')
assert(cc.has_header('unistd.h') and not cc.has_header('imaginary.h'), 'headers are misjudged')
assert(cc.sizeof('long') == 8, 'sizes are misjudged')

area = static_library('area', 'area.c')
diagonal = shared_library('diagonal', 'diagonal.c', version: '1.2.3', dependencies: cc.find_library('m'))
executable('program', 'main.c', link_with: [area, diagonal], dependencies: dependency('threads'))
