---@type Procedure
return {
  about = "Put the ship somewhere, with no roll, fuel or time.",
  inputs = { { name = "to", type = "place" } },
  run = function(input)
    state.place = input.to
  end,
}
