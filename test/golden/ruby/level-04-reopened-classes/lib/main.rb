require_relative "cart"
require_relative "cart/discounts"
require_relative "core_ext"

Cart.empty.total
"a".shout
"a".match?("b")
Hash.new
