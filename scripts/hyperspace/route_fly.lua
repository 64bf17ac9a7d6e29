---@type Procedure
return {
  run = function(input)
    if input.refuel then
      run.step("refuel")
    end
    local result = run.step("trip", { to = input.to })
    result.go_on = result.arrived and result.outcome == "arrived"
    return result
  end,
}
