local lists = require("lib.lists")

---@type Procedure
return {
  about = "Sell cargo of the crew's own, at the game master's price.",
  inputs = {
    {
      name = "goods",
      choices = function()
        return lists.keys(state.cargo)
      end,
    },
    {
      name = "tons",
      type = "number",
      min = 0,
      about = "All of it, if not given.",
      default = function(input)
        return state.cargo[input.goods]
      end,
    },
    { name = "price", type = "money", min = 0, about = "For a ton." },
  },
  run = function(input)
    local left = ledger.round(state.cargo[input.goods] - input.tons)
    if left < 0 then
      run.refuse(string.format("only %s tons are aboard", state.cargo[input.goods]), "leave out tons= to sell it all")
    end
    state.cargo[input.goods] = left > 0 and left or nil
    return { takings = ledger.earn("cargo", input.tons * input.price, input.tons .. " t " .. input.goods) }
  end,
}
