-- An inaccurate jump still costs its days, but only a misjump damages the ship.
---@type Procedure
return {
  run = function(input, base)
    if input.fate.outcome ~= "inaccurate" then
      return base(input)
    end
    input.fate = { outcome = "accurate" }
    local result = base(input)
    time.pass(data.jump.inaccurate_days, "days", "flight in")
    state.stage = "in orbit"
    return result
  end,
}
