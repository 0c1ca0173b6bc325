package acp

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is an agent and all that it starts: a job, which Windows ends when Proofpin's handle to it closes.
type family struct{ job windows.Handle }

func startFamily(agent *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job: job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = agent.Start()
	}
	if err == nil {
		if err = f.adopt(agent.Process.Pid); err != nil {
			_ = agent.Process.Kill()
			_ = agent.Wait()
		}
	}
	if err != nil {
		f.kill()
	}
	return f, err
}

func (f *family) adopt(pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(f.job, process)
}

// terminate has no signal to send. The agent learns of the end when its input closes.
func (*family) terminate() {}

func (f *family) kill() { _ = windows.CloseHandle(f.job) }
