---@type Procedure
return {
  about = "Put superficial damage on the jump drive. For anything worse: hit system=jump_drive",
  run = function()
    state.grazed = true
    log.warn("The drive works as well as ever, but a misjump is likelier until it is repaired.")
  end,
}
