---@type Procedure
return {
  run = function(input, base)
    base(input)
    state.system, state.voyage, state.body, state.offers = nil, nil, nil, nil
    if state.stage ~= "docked" then
      state.stage = "in orbit"
    end
  end,
}
