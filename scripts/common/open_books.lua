---@type Procedure
return {
  about = "Set a new campaign's place and cash.",
  step = true,
  inputs = {
    {
      name = "at",
      type = "place",
      about = "Where the ship is.",
      default = function()
        return map.start() or data.start.place
      end,
    },
    { name = "cash", type = "money", about = "The money in hand.", default = data.start.cash },
  },
  run = function(input)
    state.place = input.at
    ledger.transfer("equity:opening", "assets:cash", input.cash, "opening balance")
  end,
}
