---@type Procedure
return {
  run = function(input, base)
    local result = base(input)
    local is_in_jump = state.voyage ~= nil and state.voyage.entered ~= nil
    if state.stage == "in jump" and not is_in_jump then
      run.refuse("the ship cannot be in jump with no voyage", "`trip stop_day=1` starts one, and `move` ends one")
    elseif is_in_jump and state.stage ~= "in jump" then
      state.voyage = nil
      log.say("The jump in progress is dropped.")
    end
    return result
  end,
}
