#include __FILE__ // expect-error
#include __FILE__
