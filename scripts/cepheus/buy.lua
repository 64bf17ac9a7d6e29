local loads = require("lib.loads")

---@type Procedure
return {
  about = "Buy cargo of the crew's own, at the game master's price.",
  inputs = {
    { name = "goods", type = "text" },
    { name = "tons", type = "number", min = 0 },
    { name = "price", type = "money", min = 0, about = "For a ton." },
  },
  run = function(input)
    local goods, free = string.lower(input.goods), loads.room().hold
    if input.tons > free then
      run.refuse(string.format("the hold has room for %s tons", free), "buy less, or `sell` something first")
    end
    state.cargo[goods] = (state.cargo[goods] or 0) + input.tons
    return { cost = ledger.pay("cargo", input.tons * input.price, input.tons .. " t " .. goods) }
  end,
}
