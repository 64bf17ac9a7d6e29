---@type Procedure
return {
  run = function(input, base)
    base(input)
    state.transit, state.bound, state.approach, state.stay = nil, nil, nil, nil
  end,
}
